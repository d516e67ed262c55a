target_sources(goldrast PRIVATE
  assimp/channel.cpp
  child_process.cpp
  file.cpp
  image/bmp.cpp
  image/capture_file.cpp
  image/exr.cpp
  image/exr_writer.cpp
  image/jpeg.cpp
  image/netpbm.cpp
  image/npy.cpp
  image/png.cpp
  image/stb.cpp
  image/texture_file.cpp
  json.cpp
  json_parser.cpp
  model/assimp.cpp
  model/collada.cpp
  model/fbx.cpp
  model/gltf.cpp
  model/gltf_quantized.cpp
  model/linked_files.cpp
  model/model_builder.cpp
  model/model_file.cpp
  model/mtl.cpp
  model/obj.cpp
  model/ply.cpp
  model/polygons.cpp
  model/readable_folders.cpp
  model/stl.cpp
  model/surface.cpp
  model/utf16.cpp
  model/x.cpp
  scene/bare_model.cpp
  scene/camera_key.cpp
  scene/export.cpp
  scene/export_folder.cpp
  scene/named_files.cpp
  scene/objects_key.cpp
  scene/scene_file.cpp
  scene/shader_key.cpp
  text.cpp
  write_file.cpp)
target_include_directories(goldrast SYSTEM PRIVATE ${ISAL_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${TURBOJPEG_INCLUDE_DIR})
target_link_libraries(goldrast PRIVATE
  ${ISAL_LIBRARY} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> OpenEXR::OpenEXR
  ${TURBOJPEG_LIBRARY})
add_subdirectory(assimp)
