# shellcheck shell=bash disable=SC2034 # The caller reads the variables.
# Finds a JDK 25 or later. Sourced by the other scripts.

# Succeeds if the folder $1 holds such a JDK, and then sets $jdk and $jdk_version.
accept_jdk() {
    [[ -x $1/bin/javac && -r $1/release ]] || return 1
    local key value
    while IFS='="' read -r key _ value _; do
        if [[ $key == JAVA_VERSION ]] && ((${value%%[!0-9]*} >= 25)); then
            jdk=$1
            jdk_version=$value
            return 0
        fi
    done <"$1/release"
    return 1
}

# Sets $jdk and $jdk_version, or says how to get a JDK and exits.
find_jdk() {
    local folder javac
    for folder in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/lib64/jvm/* /opt/java/* \
        {"${HOME:-}",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
        /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        "${HOME:-}"/{.sdkman/candidates/java,.jdks}/*; do
        accept_jdk "$folder" && return
    done
    if javac=$(command -v javac) && javac=$(readlink -f "$javac"); then
        accept_jdk "${javac%/bin/*}" && return
    fi
    cat >&2 <<'MESSAGE'
inga: error: found no JDK 25 or later
Install one, for example Temurin from https://adoptium.net or your system's package
openjdk-25-jdk, and set JAVA_HOME to its folder if it is still not found.
MESSAGE
    exit 1
}
