# shellcheck shell=bash
# The list of reference images. ReferenceImageTests and scripts/renew-references both read it.
#
# Each defines `reference NAME ARGUMENTS...`, which runs textfx in inputs/ with the tests' fonts.
# The image is NAME.png. After renewing one, look at it: it must show what its case is for.

# Effects, each at a moment that shows it at work. Arguments: NAME TIME [TEXT [FLAGS...]]

line=(--size 160x64 --font-size 24 --weight bold)

effect() {
  reference "effects/$1" render "${3:-Go on now}" --effect "$1" --at "$2" "${line[@]}" "${@:4}"
}

effect appear 0.55
effect blur-in 0.6
effect bounce 0.6
effect boxes 0 'Go **on** now' --markup --weight regular
effect breathe 0.6
effect confetti 0.5
effect cursor 0.15
effect curtain 0.85
effect dissolve 0.6
effect drop 0.6
effect dust 1
effect extrude 0.3
effect fade 0.3
effect fade-lines 0 $'Go on\nand on\nnow' --font-size 15
effect flicker 0.6
effect flip 0.5
reference effects/float render 'Go [on]{effect=float} now' --markup --at 0.8 "${line[@]}"
effect glitch 0.3
effect highlight 0.33
effect hop 0.3
effect jelly 0.25
effect lift 0.2
effect liquid 0.4
effect magnify 1
effect marquee 2
effect neon 0.6
effect pixelate 0.4
effect pop 0.46
effect pulse 0.6
effect quake 0.9
effect rainbow 0.3
effect reveal 0.75
effect ripple 0.15
effect rise 0.25
effect roll 0.53 '{{count}} left' --count 18..22 --easing linear --effect-duration 1
effect scatter 0.45
effect scramble 0.75
effect settle 0
effect shimmer 0.3
effect shine 1.1
effect slide 0.2
effect sparkle 0.6
effect spin 0.6
effect split-flap 0.9
effect spotlight 0.72
effect stamp 0.3
effect stretch 0.4
effect strike 0.35
effect swing 0.3
effect track-in 0.4
effect turn 0.55
effect typewriter 0.45
effect underline 0.35
effect wave 0.3
effect weight-wave 0.6
effect wiggle 1.1 'Go on' --font-size 40
effect wipe 0.45
effect write 1.1
effect zebra 0 $'Go on\nand on\nnow' --font-size 15
effect zoom 0.2

# Shaders.

for shader in aurora grain grid mesh rays waves; do
  reference "shaders/$shader" render Go --background "shader($shader)" --at 1 "${line[@]}"
done
reference shaders/metal render Gold --color 'shader(metal)' --at 1.3 "${line[@]}" --font-size 44
for shader in chromatic duotone glass halftone pixelate ripple; do
  reference "shaders/$shader" render Gold --shader "$shader" --at 1 "${line[@]}" --font-size 44
done

# Scenes at rest, and some on their way. Arguments: NAME[.MOMENT] SIZE [FLAGS...]

scene() { reference "scenes/$1" render --scene "${1%.*}" --size "$2" "${@:3}"; }

release=(--set product=Northwind --set 'release=Version 4.2' --set logo=picture.png
  --set 'first=Twice as fast' --set 'second=Works offline' --set link=example.com)
title=(--set 'title=The art of slow travel' --set 'kicker=EPISODE 12' --set 'subtitle=Two trains')
speaker=(--set 'name=Your name here' --set 'role=Head of Design')

ad=(--set 'headline=A long summer outside' --set 'cta=Shop now' --set price=€49 --set was=€79
  --set photo=picture.png)
year=(--set name=Zoë --set first=1284 --set second=1 --set third=212 --set value=78
  --set 'items=Flat white|Cold brew')

scene changelog 320x180 --set version=4.2 --set 'items=**Offline** mode|Twice as fast'
scene display-ad 300x250 "${ad[@]}"
scene display-ad.strip 320x50 "${ad[@]}" --direction rtl
scene year-in-review 320x180 "${year[@]}" --at 5.6
scene audiogram 200x200 --set 'title=A long view' --set speaker=Host --captions words.vtt --at 0.56
scene launch 320x180 --set product=Northwind --set sketch=true --at 1
scene product-ad 320x320 --set 'title=Trail runner' --set 'price=129.00 EUR' --set 'sale_price=89.00 EUR' \
  --set image_link=picture.png --set rating=3.5
scene social-card 300x158 --set 'title=Every page in under a second'
scene testimonial 240x240 --set 'quote=It took one afternoon.' --set name=Customer --set rating=5
scene timer 375x150 --set until=2030-01-01T00:00Z --now 2029-12-28T10:17:23Z --at 0
scene badge 160x160 --set 'ring=Small batch • Hand roasted •' --set message=New
scene product-teaser 320x180 --set product=Horizon --set 'tagline=Plan calmly' --set 'claim=Made for' \
  --set word=mornings --set others=teams --at 7.5
scene word-swap 300x100 --set 'before=Ship it' --set word=faster --set others=safer --at 1.3
scene countdown 256x144 --set message=Live --set 'label=STARTING IN' --at 1.5
scene countdown.message 256x144 --set message=Live --at 6.5
scene lower-third 384x216 "${speaker[@]}"
scene lower-third.entering 384x216 "${speaker[@]}" --at 0.55
scene quote 256x144 --set 'quote=Simplify, simplify.' --set author=Thoreau --set source=Walden
scene release-notes 256x144 "${release[@]}"
scene release-notes.first 256x144 "${release[@]}" --at 2
scene release-notes.last 256x144 "${release[@]}" --at 7.5
scene readme-header 400x100 --set name=Northwind --set 'tagline=Plans that keep up' --set theme=dark \
  --set logo=picture.png --set background=#0D1117
scene sale-banner 300x100 --set 'offer=50% off everything' --set 'kicker=SUMMER SALE'
scene statistic 256x144 --set value=12480 --set suffix=+ --set 'label=teams switched' --at 1.2
scene story-ad 135x240 --set 'headline=Fresh picks for the [weekend]{.hot}' --set 'body=Free post'
scene title-card 256x144 "${title[@]}"
scene title-card.entering 256x144 "${title[@]}" --at 0.45

# Caption styles, just after the second word has begun.

caption() {
  reference "captions/$1" captions words.vtt --style "$1" --at 0.56 \
    --size 240x80 --font-size 20 --valign middle --background '#64748B'
}

caption appear
caption bold
caption clean
caption focus
caption glide
caption karaoke
caption one-word
caption plain
caption pop

# Transitions, on their way. Arguments: NAME TIME

transition() {
  reference "transitions/$1" render --scene ../../../docs/examples/cards.json \
    --set "transition=$1" --at "$2" --size 160x90
}

transition blur 1.3
transition dissolve 1.4
transition fade 1.25
transition iris 1.3
transition lift 1.4
transition melt 1.4
transition morph 1.6
transition push 1.28
transition wipe 1.3
transition zoom 1.35

# Writing systems. Arguments: NAME TEXT [FLAGS...]

writing() { reference "scripts/$1" render "$2" --size 220x80 --font-size 22 "${@:3}"; }

writing arabic 'مَرْحَبًا بالعالم'
writing arabic.wave 'مرحبا بالعالم' --effect wave --at 0.3
writing devanagari 'किताब क्षत्रिय हिन्दी'
writing emoji 'Go 👩🏽‍🚀 🇧🇷 1️⃣ ❤️'
writing emoji.spin '😀🎉🍉📚' --effect spin --at 0.4
writing hebrew-and-latin 'מבצע (Nova) של 50% היום!'
writing japanese '本日限定、全品半額です。' --lang ja
writing thai 'น้ำที่นี่ ลดราคาหน้าร้อน'

# Looks on text. Arguments: NAME TEXT [FLAGS...]

look() { reference "looks/$1" render "$2" "${line[@]}" "${@:3}"; }

look gradient-and-stroke 'Go on now' --color 'linear-gradient(90deg, gold, red)' \
  --stroke 2 --stroke-color white
look hollow 'Go on now' --color transparent --stroke 1.5 --stroke-color aqua
look motion-blur 'Go on now' --effect slide --at 0.2 --fps 5 --motion-blur 6
look plates 'Go on now' --plate crimson --plate-by word --plate-padding '0 2' --exit pop \
  --duration 2 --at 1.7
look shadow-on-clear 'Go on now' --background transparent --shadow '3 3 4 #000C'
look spans '[Go]{underline=red} [on]{marker=blue} [*now*]{glow=5 glow-color=lime}' --markup

# Type. Arguments: NAME TEXT [FLAGS...]

setting() { reference "type/$1" render "$2" --size 200x110 --font-size 18 "${@:3}"; }

setting trim 'Shop تسوق 購入' --trim cap --plate crimson --plate-by block --size 200x48
setting trim.lines 'تخفيضات الصيف على جميع الأحذية في المتجر' --trim cap --max-width 130
setting hyphens 'Ihre Haftpflichtversicherung' --hyphenate --lang de --case upper --max-width 150
setting justify 'Justified paragraphs look considerably better with hyphenation.' \
  --align justify --hyphenate --lang en --wrap greedy --font-size 13 --size 200x80
setting justify.japanese '本日限定、Novaの全品が半額です。お早めにどうぞ。' --align justify --lang ja
setting price '[€29.99]{strike=red font-size=0.5em} [€]{sup}19[99]{sup}' --markup --font-size 36 \
  --weight bold --size 200x64

# Shapes and pictures.

reference layers/shapes render --scene shapes.json
reference layers/shapes.moving render --scene shapes.json --at 0.17
reference layers/pictures render --scene pictures.json
reference layers/pictures.moving render --scene pictures.json --at 0.17
reference layers/background render Go --size 96x96 --font-size 40 --background picture.png
