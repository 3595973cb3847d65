#!/bin/sh
# Double-click this on macOS or Linux. On Windows, use the zip that README.md describes.
exec /bin/sh "$(dirname -- "$0")/tools/launch.sh" new "$@"
