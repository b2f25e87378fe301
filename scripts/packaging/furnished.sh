# shellcheck shell=bash
# What a package loads from a system that has it: librsvg, libcrypto and libcurl. Its avifenc makes
# a picture for the libavif that the package carries.
cat >words.svg <<'END'
<svg xmlns="http://www.w3.org/2000/svg" width="90" height="50"><rect width="90" height="50" fill="navy"/>
<text x="4" y="12" font-size="9" font-family="Inter" fill="gold">Words</text></svg>
END
textfx render Hello --background words.svg --size 320x180 --quiet -o ground.png
avifenc ground.png ground.avif >/dev/null
textfx render Hi --valign bottom --background ground.avif --size 320x180 --allow contrast --quiet -o a.png

TEXTFX_SERVE_KEY=0123456789abcdef0123456789abcdef textfx sign /timer.gif >/dev/null
textfx serve --scene social-card --quiet >address &
server=$!
until [ -s address ]; do sleep 0.1; done
textfx render '.' --valign bottom --background "$(cat address)social-card.png?title=Hello" --quiet -o b.png
kill "$server"
wait "$server"
rm address
