# Finds Chromium and its driver, installing them where apt allows, and exports CHROMIUM.
find_browser() { command -v chromium || command -v chromium-browser || command -v google-chrome || true; }

if [ -z "${CHROMIUM:-$(find_browser)}" ] || ! command -v chromedriver >/dev/null; then
  if command -v apt-get >/dev/null && [ "$(id -u)" = 0 ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes chromium chromium-driver >/dev/null
  else
    echo "set-up: install Chromium and chromedriver (Debian: apt-get install chromium chromium-driver)," \
      "or set CHROMIUM to a Chrome binary" >&2
    exit 1
  fi
fi
export CHROMIUM="${CHROMIUM:-$(find_browser)}"
