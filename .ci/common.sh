# Sourced by the scripts beside it. Leaves them in the project's root, with a scratch folder $work.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
dependency_plugin=org.apache.maven.plugins:maven-dependency-plugin:3.11.0
newest_jdk=25

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

step() { printf '\n== %s (%d s)\n' "$*" "$SECONDS"; }

# Usage: joined SEPARATOR WORD...
joined() { (IFS=$1 && echo "${*:2}"); }

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Keeps a command's output in $work/log, and shows it if the command fails.
quietly() {
  "$@" >"$work/log" 2>&1 || {
    tail -n 200 "$work/log" >&2
    fail "$*"
  }
}

# Runs Maven on a local repository of this script's own. It shares the user's downloads through
# links, except for dev/spanmint: no earlier build is read, and this one is not left behind.
maven() {
  local shared=$HOME/.m2/repository own=$work/m2 group
  if [[ ! -d $own ]]; then
    mkdir -p "$own/dev" "$shared"/{com,io,org}
    for group in "$shared"/* "$shared"/dev/*; do
      case ${group#"$shared"/} in
        dev | dev/spanmint | 'dev/*') ;;
        *) ln -s "$group" "$own/${group#"$shared"/}" ;;
      esac
    done
  fi
  mvn --batch-mode --no-transfer-progress -Dmaven.repo.local="$own" "$@"
}

# As maven, for a user's build: Spanmint comes from the file repository in $repository.
maven_as_user() {
  cat >"$work/settings.xml" <<XML
<settings>
  <profiles>
    <profile>
      <id>staged</id>
      <repositories>
        <repository>
          <id>staged</id>
          <url>file://$repository</url>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>staged</id>
          <url>file://$repository</url>
        </pluginRepository>
      </pluginRepositories>
    </profile>
  </profiles>
  <activeProfiles>
    <activeProfile>staged</activeProfile>
  </activeProfiles>
</settings>
XML
  maven --global-settings "$work/settings.xml" "$@"
}

# Sets $repository to the folder given, or else to a new one that .ci/publish has filled.
use_repository() {
  repository=$(realpath "${1:-$work/repository}")
  [[ -n ${1:-} ]] || .ci/publish "$repository"
}

# Usage: retest NAME MODULE,... [MAVEN OPTION...]. Runs tests on the classes that `mvn verify` left.
retest() {
  local name=$1 modules=$2
  shift 2
  find . -name "TEST-*-$name.xml" -delete
  maven test -Pretest --projects "$modules" --also-make \
    -Dsurefire.failIfNoSpecifiedTests=false -Dsurefire.reportNameSuffix="$name" "$@"
}

# Usage: recorded NAME MODULE PROPERTY. Prints a system property as the test JVMs reported it.
recorded() {
  sed -n "s|.*<property name=\"$3\" value=\"\([^\"]*\)\".*|\1|p" "$2"/target/surefire-reports/TEST-*-"$1".xml | sort -u
}

# Usage: retest_on_newest_jdk MODULE,... [MAVEN OPTION...]
retest_on_newest_jdk() {
  local home module ran
  home=$(jdk $newest_jdk)
  retest newest "$@" -Djvm="$home/bin/java"
  for module in ${1//,/ }; do
    ran=$(recorded newest "$module" java.specification.version)
    [[ $ran == "$newest_jdk" ]] || fail "The tests of $module ran on JDK $ran."
  done
}

# Installs NAME=VERSION from conda-forge once, and prints its folder.
conda_package() {
  local prefix=$root/target/tools/${1/=/-}
  if [[ ! -f $prefix/installed ]]; then
    command -v micromamba >/dev/null || fail "Install $1, or micromamba to have it installed."
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
    touch "$prefix/installed"
  fi
  echo "$prefix"
}

# Prints the home of a JDK of the given feature release: JDK<release>_HOME, or one that is found
# in the usual places, or else one from conda-forge.
jdk() {
  local variable=JDK$1_HOME home
  if [[ -n ${!variable:-} ]]; then
    is_jdk "$1" "${!variable}" || fail "$variable is not the home of a JDK $1."
    echo "${!variable}"
    return
  fi
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "$HOME"/.sdkman/candidates/java/*; do
    if is_jdk "$1" "$home"; then
      echo "$home"
      return
    fi
  done
  home=$(conda_package "openjdk=$1")
  echo "$home/lib/jvm"
}

is_jdk() { [[ -x $2/bin/javac ]] && grep -qs "^JAVA_VERSION=\"$1[.\"]" "$2/release"; }
