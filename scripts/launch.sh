# shellcheck shell=bash
# Builds a module when it is stale, and runs it. Sourced with $root set to the project's folder.
#
# Each build gets a new folder under target/launcher/MODULE, which holds its jar and the JVM's
# ahead-of-time cache for that jar. The JVM does not always notice that a cache is older than its
# jar, so a jar is never replaced: the file `current` names the folder in use.

# The cache records the jar's path, which must hold from any folder.
root=$(CDPATH="" cd -P -- "${root:?}" && pwd)
# shellcheck source=scripts/jdk.sh
source "$root/scripts/jdk.sh"

jvm_flags=(--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:-UsePerfData)
# Most runs end before the optimizing compiler pays off, so it starts 20 times later than usual.
# Turning it off would save more, but makes the interpreter over three times slower.
jvm_flags+=(-XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000
    -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000)

fail() {
    echo "inga: error: $1" >&2
    exit 1
}

# Sets $build to the folder in use, if there is one.
find_build() {
    [[ -r $builds/current ]] && read -r build <"$builds/current" || return 1
    build=$builds/$build
    [[ -f $build/app.jar ]]
}

is_fresh() {
    find_build && [[ -z $(find "$root"/{,*/}pom.xml "$root"/{inga-*,"$module"}/src/main \
        -newer "$builds/current" -print -quit) ]]
}

# Holds the lock until this shell exits. A lock whose owner has died is taken over.
lock() {
    local file=$root/target/launcher/lock owner
    until (set -o noclobber && echo $$ >"$file") 2>/dev/null; do
        owner=$(cat "$file" 2>/dev/null) || true
        if [[ -n $owner ]] && ! kill -0 "$owner" 2>/dev/null; then
            rm -f "$file"
        else
            sleep 0.2
        fi
    done
    trap 'rm -f "$root/target/launcher/lock"' EXIT
}

is_writable() {
    mkdir -p "$builds" 2>/dev/null && [[ -w $builds ]]
}

build_jar() {
    [[ ! -t 2 ]] || echo "inga: building (once after each change to the sources)" >&2
    rm -rf "$root"/*/target/quick "${builds:?}"/*
    build=$(mktemp -d "$builds/build.XXXXXXXX")
    chmod 755 "$build"
    # Written first, so that an edit during the build counts as newer.
    echo "${build##*/}" >"$builds/next"
    if ! (cd "$root" && JAVA_HOME=$jdk MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" \
        ./mvnw --batch-mode --quiet -Dquick --projects "$module" --also-make package) \
        </dev/null >"$build/build.log" 2>&1; then
        cat "$build/build.log" >&2
        fail "the build failed"
    fi
    mv "$root/$module/target/quick/$module-all.jar" "$build/app.jar"
    mv "$builds/next" "$builds/current"
}

# The log stays behind even if training fails, so that it is tried once for each JDK.
is_trained() {
    [[ -z $trainer || -e $build/$jdk_version.log ]]
}

train() {
    local cache=$build/$jdk_version
    if "$jdk/bin/java" "${jvm_flags[@]}" "-XX:AOTCacheOutput=$cache.part" -cp "$build/app.jar" \
        "$trainer" </dev/null >"$cache.out" 2>&1; then
        mv "$cache.part" "$cache.aot"
    fi
    rm -f "$cache.part"
    mv "$cache.out" "$cache.log"
}

# launch MODULE MAIN_CLASS TRAINING_CLASS ARGUMENT...: an empty TRAINING_CLASS asks for no cache.
launch() {
    local module=$1 main=$2 trainer=$3 builds=$root/target/launcher/$1 build
    shift 3
    find_jdk
    if ! { is_fresh && is_trained; }; then
        if is_writable; then
            (
                lock
                is_fresh || build_jar
                is_trained || train
            )
            find_build || fail "the build was removed before it could run"
        else
            is_fresh || fail "Inga needs building, but $root/target cannot be written"
        fi
    fi
    if [[ -z ${INGA_JAVA:-} && -r $build/$jdk_version.aot ]]; then
        # A cache that this JVM cannot use costs only time, and must not show in the output.
        jvm_flags+=("-XX:AOTCache=$build/$jdk_version.aot" -Xlog:disable)
        # Compiling all that the training used, at each start, costs more than it saves.
        jvm_flags+=(-XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining)
    fi
    # shellcheck disable=SC2086 # The variable holds several words.
    exec "${INGA_JAVA:-$jdk/bin/java}" "${jvm_flags[@]}" ${INGA_JAVA_OPTS:-} \
        -cp "$build/app.jar" "$main" "$@"
}
