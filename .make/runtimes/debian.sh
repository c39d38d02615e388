# Shared by the scripts that fetch something to test with: an apt of our own in a folder, which uses
# this machine's Debian mirror and leaves the machine's own settings alone.

# start_apt FOLDER KIND ARCHITECTURE, where KIND is deb or deb-src.
start_apt() {
  mkdir -p "$1/lists/partial" "$1/parts"
  state=$(cd "$1" && pwd)
  apt-get indextargets --format "$2 \$(REPO_URI) \$(RELEASE) \$(COMPONENT)" \
    'Identifier: Packages' 'Origin: Debian' | sort -u >"$state/sources.list"
  if [ ! -s "$state/sources.list" ]; then
    echo "This needs Debian's package lists: on Debian, run apt-get update first." >&2
    exit 1
  fi
  architecture=$3
  own_apt update
}

apt_in_state() {
  apt-get -qq -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

own_apt() {
  apt_in_state -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/parts" \
    -o Dir::State::Status=/dev/null \
    -o APT::Architecture="$architecture" -o APT::Architectures::="$architecture" "$@"
}

# unpack FOLDER ARGUMENT...: what `apt-get install ARGUMENT...` would fetch goes into the folder.
unpack() {
  root=$1
  shift
  mkdir -p "$state/archives/partial"
  own_apt install --yes --download-only --no-install-recommends "$@" >/dev/null
  for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$root"; done
  rm "$state"/archives/*.deb
}
