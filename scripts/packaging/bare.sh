# shellcheck shell=bash
# What a package does on a system with no font, no fontconfig and no ffmpeg. It prints one digest.
test ! -e /etc/fonts
names() { ! "${@:2}" 2>errors && grep -q "$1" errors; }

textfx render --scene sale-banner --set offer='50% off' --strict --quiet -o bare.gif 2>errors
test ! -s errors
names 'apt install ffmpeg' textfx render Hello -o bare.mp4
echo '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>' >a.svg
names librsvg2-2 textfx render Hello --background a.svg -o bare.png
names libcurl4 textfx render Hello --background http://127.0.0.1:9/a.png -o bare.png
names fonts-noto textfx render 'مرحبا' -o bare.png
timeout 1 textfx serve --scene timer --quiet >address || grep -q '^http://127.0.0.1' address
rm address
# Debian 13 always has libcrypto, and Debian 12 does not.
TEXTFX_SERVE_KEY=0123456789abcdef0123456789abcdef textfx sign /timer.gif >/dev/null 2>errors || grep -q libssl3 errors
textfx render --scene launch --set product=Northwind --set sketch=true --set qr=https://example.com \
  --size 640x360 --fps 5 --quiet --format rgba -o - | sha256sum
