# A script. It writes OUTPUT, in which goldrast::FUNCTION() returns the bytes of the file PROGRAM.
file(READ ${PROGRAM} digits HEX)
string(LENGTH ${digits} count)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped ${digits})
file(WRITE ${OUTPUT} "#include <string_view>
namespace goldrast {
std::string_view ${FUNCTION}() { return {\"${escaped}\", ${count} / 2}; }
}
")
