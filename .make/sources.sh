# Shared by lint and format: sorts the named files and folders, or the whole tree, by language.
[ $# -gt 0 ] || set -- csrc lua spec examples .make
lua_files=$(find "$@" -type f \( -name '*.lua' -o -path 'lua/bin/*' \) | sort)
c_files=$(find "$@" -type f \( -name '*.[ch]' -o -name '*.[ch]pp' \) | sort)
# Not the thin files that include a layer's sources: the analyser follows only the main file's code.
c_sources=$(find "$@" -type f -name '*.c' -exec grep -L '^#include ".*\.c"' {} + | sort)
PATH=$PATH:$(.make/conda-tools)/bin
