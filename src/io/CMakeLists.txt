goldrast_add_part(images
  image/bmp.cpp image/capture_file.cpp image/exr.cpp image/exr_writer.cpp image/jpeg.cpp
  image/netpbm.cpp image/npy.cpp image/stb.cpp image/stb_writer.cpp image/texture_file.cpp)
target_include_directories(goldrast_images SYSTEM PRIVATE
  ${ISAL_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${TURBOJPEG_INCLUDE_DIR})
target_link_libraries(goldrast_images PRIVATE OpenEXR::OpenEXR)

# These see every byte or vertex of a file.
goldrast_add_part(meshes
  file.cpp model/model_builder.cpp model/obj.cpp model/ply.cpp model/polygons.cpp model/stl.cpp
  model/utf16.cpp)
# In one large file, GCC stops inlining the loop over an OBJ's words.
set_source_files_properties(model/obj.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

goldrast_add_part(models
  assimp/channel.cpp child_process.cpp model/assimp.cpp model/collada.cpp model/fbx.cpp
  model/gltf.cpp model/gltf_quantized.cpp model/linked_files.cpp model/model_file.cpp model/mtl.cpp
  model/readable_folders.cpp model/reader_scope.cpp model/surface.cpp model/x.cpp)
goldrast_add_part(scene_files
  json.cpp json_parser.cpp scene/bare_model.cpp scene/camera_key.cpp scene/export.cpp
  scene/export_folder.cpp scene/named_files.cpp scene/objects_key.cpp scene/scene_file.cpp
  scene/shader_key.cpp text.cpp write_file.cpp)
target_include_directories(goldrast_scene_files SYSTEM PRIVATE ${ISAL_INCLUDE_DIR})
foreach(part models scene_files)
  target_link_libraries(goldrast_${part} PRIVATE nlohmann_json::nlohmann_json)
  target_compile_options(goldrast_${part} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()

target_link_libraries(goldrast PRIVATE ${ISAL_LIBRARY} OpenEXR::OpenEXR ${TURBOJPEG_LIBRARY})
add_subdirectory(assimp)
