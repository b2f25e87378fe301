// Written by scripts/embed-presets.
#include "CPresets.h"

static const TfxPreset presets[] = {
  {"captions/appear", (const char *)(const unsigned char[]){
#embed "../../presets/captions/appear.json"
  , 0}},
  {"captions/bold", (const char *)(const unsigned char[]){
#embed "../../presets/captions/bold.json"
  , 0}},
  {"captions/clean", (const char *)(const unsigned char[]){
#embed "../../presets/captions/clean.json"
  , 0}},
  {"captions/focus", (const char *)(const unsigned char[]){
#embed "../../presets/captions/focus.json"
  , 0}},
  {"captions/glide", (const char *)(const unsigned char[]){
#embed "../../presets/captions/glide.json"
  , 0}},
  {"captions/karaoke", (const char *)(const unsigned char[]){
#embed "../../presets/captions/karaoke.json"
  , 0}},
  {"captions/one-word", (const char *)(const unsigned char[]){
#embed "../../presets/captions/one-word.json"
  , 0}},
  {"captions/plain", (const char *)(const unsigned char[]){
#embed "../../presets/captions/plain.json"
  , 0}},
  {"captions/pop", (const char *)(const unsigned char[]){
#embed "../../presets/captions/pop.json"
  , 0}},
  {"channels/ad-manager", (const char *)(const unsigned char[]){
#embed "../../presets/channels/ad-manager.json"
  , 0}},
  {"channels/email", (const char *)(const unsigned char[]){
#embed "../../presets/channels/email.json"
  , 0}},
  {"channels/google-display", (const char *)(const unsigned char[]){
#embed "../../presets/channels/google-display.json"
  , 0}},
  {"channels/linkedin", (const char *)(const unsigned char[]){
#embed "../../presets/channels/linkedin.json"
  , 0}},
  {"channels/open-graph", (const char *)(const unsigned char[]){
#embed "../../presets/channels/open-graph.json"
  , 0}},
  {"channels/performance-max", (const char *)(const unsigned char[]){
#embed "../../presets/channels/performance-max.json"
  , 0}},
  {"channels/pinterest", (const char *)(const unsigned char[]){
#embed "../../presets/channels/pinterest.json"
  , 0}},
  {"channels/readme", (const char *)(const unsigned char[]){
#embed "../../presets/channels/readme.json"
  , 0}},
  {"channels/reels", (const char *)(const unsigned char[]){
#embed "../../presets/channels/reels.json"
  , 0}},
  {"channels/shorts", (const char *)(const unsigned char[]){
#embed "../../presets/channels/shorts.json"
  , 0}},
  {"channels/slack-emoji", (const char *)(const unsigned char[]){
#embed "../../presets/channels/slack-emoji.json"
  , 0}},
  {"channels/telegram-sticker", (const char *)(const unsigned char[]){
#embed "../../presets/channels/telegram-sticker.json"
  , 0}},
  {"channels/tiktok", (const char *)(const unsigned char[]){
#embed "../../presets/channels/tiktok.json"
  , 0}},
  {"channels/whatsapp-sticker", (const char *)(const unsigned char[]){
#embed "../../presets/channels/whatsapp-sticker.json"
  , 0}},
  {"channels/x", (const char *)(const unsigned char[]){
#embed "../../presets/channels/x.json"
  , 0}},
  {"channels/youtube", (const char *)(const unsigned char[]){
#embed "../../presets/channels/youtube.json"
  , 0}},
  {"components/avatar", (const char *)(const unsigned char[]){
#embed "../../presets/components/avatar.json"
  , 0}},
  {"components/bar-chart", (const char *)(const unsigned char[]){
#embed "../../presets/components/bar-chart.json"
  , 0}},
  {"components/button", (const char *)(const unsigned char[]){
#embed "../../presets/components/button.json"
  , 0}},
  {"components/clock", (const char *)(const unsigned char[]){
#embed "../../presets/components/clock.json"
  , 0}},
  {"components/device", (const char *)(const unsigned char[]){
#embed "../../presets/components/device.json"
  , 0}},
  {"components/line-chart", (const char *)(const unsigned char[]){
#embed "../../presets/components/line-chart.json"
  , 0}},
  {"components/price", (const char *)(const unsigned char[]){
#embed "../../presets/components/price.json"
  , 0}},
  {"components/rating", (const char *)(const unsigned char[]){
#embed "../../presets/components/rating.json"
  , 0}},
  {"effects/appear", (const char *)(const unsigned char[]){
#embed "../../presets/effects/appear.json"
  , 0}},
  {"effects/blur-in", (const char *)(const unsigned char[]){
#embed "../../presets/effects/blur-in.json"
  , 0}},
  {"effects/bounce", (const char *)(const unsigned char[]){
#embed "../../presets/effects/bounce.json"
  , 0}},
  {"effects/boxes", (const char *)(const unsigned char[]){
#embed "../../presets/effects/boxes.json"
  , 0}},
  {"effects/breathe", (const char *)(const unsigned char[]){
#embed "../../presets/effects/breathe.json"
  , 0}},
  {"effects/confetti", (const char *)(const unsigned char[]){
#embed "../../presets/effects/confetti.json"
  , 0}},
  {"effects/cursor", (const char *)(const unsigned char[]){
#embed "../../presets/effects/cursor.json"
  , 0}},
  {"effects/curtain", (const char *)(const unsigned char[]){
#embed "../../presets/effects/curtain.json"
  , 0}},
  {"effects/dissolve", (const char *)(const unsigned char[]){
#embed "../../presets/effects/dissolve.json"
  , 0}},
  {"effects/drop", (const char *)(const unsigned char[]){
#embed "../../presets/effects/drop.json"
  , 0}},
  {"effects/dust", (const char *)(const unsigned char[]){
#embed "../../presets/effects/dust.json"
  , 0}},
  {"effects/extrude", (const char *)(const unsigned char[]){
#embed "../../presets/effects/extrude.json"
  , 0}},
  {"effects/fade-lines", (const char *)(const unsigned char[]){
#embed "../../presets/effects/fade-lines.json"
  , 0}},
  {"effects/fade", (const char *)(const unsigned char[]){
#embed "../../presets/effects/fade.json"
  , 0}},
  {"effects/flicker", (const char *)(const unsigned char[]){
#embed "../../presets/effects/flicker.json"
  , 0}},
  {"effects/flip", (const char *)(const unsigned char[]){
#embed "../../presets/effects/flip.json"
  , 0}},
  {"effects/float", (const char *)(const unsigned char[]){
#embed "../../presets/effects/float.json"
  , 0}},
  {"effects/glitch", (const char *)(const unsigned char[]){
#embed "../../presets/effects/glitch.json"
  , 0}},
  {"effects/highlight", (const char *)(const unsigned char[]){
#embed "../../presets/effects/highlight.json"
  , 0}},
  {"effects/hop", (const char *)(const unsigned char[]){
#embed "../../presets/effects/hop.json"
  , 0}},
  {"effects/jelly", (const char *)(const unsigned char[]){
#embed "../../presets/effects/jelly.json"
  , 0}},
  {"effects/lift", (const char *)(const unsigned char[]){
#embed "../../presets/effects/lift.json"
  , 0}},
  {"effects/liquid", (const char *)(const unsigned char[]){
#embed "../../presets/effects/liquid.json"
  , 0}},
  {"effects/magnify", (const char *)(const unsigned char[]){
#embed "../../presets/effects/magnify.json"
  , 0}},
  {"effects/marquee", (const char *)(const unsigned char[]){
#embed "../../presets/effects/marquee.json"
  , 0}},
  {"effects/neon", (const char *)(const unsigned char[]){
#embed "../../presets/effects/neon.json"
  , 0}},
  {"effects/pixelate", (const char *)(const unsigned char[]){
#embed "../../presets/effects/pixelate.json"
  , 0}},
  {"effects/pop", (const char *)(const unsigned char[]){
#embed "../../presets/effects/pop.json"
  , 0}},
  {"effects/pulse", (const char *)(const unsigned char[]){
#embed "../../presets/effects/pulse.json"
  , 0}},
  {"effects/quake", (const char *)(const unsigned char[]){
#embed "../../presets/effects/quake.json"
  , 0}},
  {"effects/rainbow", (const char *)(const unsigned char[]){
#embed "../../presets/effects/rainbow.json"
  , 0}},
  {"effects/reveal", (const char *)(const unsigned char[]){
#embed "../../presets/effects/reveal.json"
  , 0}},
  {"effects/ripple", (const char *)(const unsigned char[]){
#embed "../../presets/effects/ripple.json"
  , 0}},
  {"effects/rise", (const char *)(const unsigned char[]){
#embed "../../presets/effects/rise.json"
  , 0}},
  {"effects/roll", (const char *)(const unsigned char[]){
#embed "../../presets/effects/roll.json"
  , 0}},
  {"effects/scatter", (const char *)(const unsigned char[]){
#embed "../../presets/effects/scatter.json"
  , 0}},
  {"effects/scramble", (const char *)(const unsigned char[]){
#embed "../../presets/effects/scramble.json"
  , 0}},
  {"effects/settle", (const char *)(const unsigned char[]){
#embed "../../presets/effects/settle.json"
  , 0}},
  {"effects/shimmer", (const char *)(const unsigned char[]){
#embed "../../presets/effects/shimmer.json"
  , 0}},
  {"effects/shine", (const char *)(const unsigned char[]){
#embed "../../presets/effects/shine.json"
  , 0}},
  {"effects/slide", (const char *)(const unsigned char[]){
#embed "../../presets/effects/slide.json"
  , 0}},
  {"effects/sparkle", (const char *)(const unsigned char[]){
#embed "../../presets/effects/sparkle.json"
  , 0}},
  {"effects/spin", (const char *)(const unsigned char[]){
#embed "../../presets/effects/spin.json"
  , 0}},
  {"effects/split-flap", (const char *)(const unsigned char[]){
#embed "../../presets/effects/split-flap.json"
  , 0}},
  {"effects/spotlight", (const char *)(const unsigned char[]){
#embed "../../presets/effects/spotlight.json"
  , 0}},
  {"effects/stamp", (const char *)(const unsigned char[]){
#embed "../../presets/effects/stamp.json"
  , 0}},
  {"effects/stretch", (const char *)(const unsigned char[]){
#embed "../../presets/effects/stretch.json"
  , 0}},
  {"effects/strike", (const char *)(const unsigned char[]){
#embed "../../presets/effects/strike.json"
  , 0}},
  {"effects/swing", (const char *)(const unsigned char[]){
#embed "../../presets/effects/swing.json"
  , 0}},
  {"effects/track-in", (const char *)(const unsigned char[]){
#embed "../../presets/effects/track-in.json"
  , 0}},
  {"effects/turn", (const char *)(const unsigned char[]){
#embed "../../presets/effects/turn.json"
  , 0}},
  {"effects/typewriter", (const char *)(const unsigned char[]){
#embed "../../presets/effects/typewriter.json"
  , 0}},
  {"effects/underline", (const char *)(const unsigned char[]){
#embed "../../presets/effects/underline.json"
  , 0}},
  {"effects/wave", (const char *)(const unsigned char[]){
#embed "../../presets/effects/wave.json"
  , 0}},
  {"effects/weight-wave", (const char *)(const unsigned char[]){
#embed "../../presets/effects/weight-wave.json"
  , 0}},
  {"effects/wiggle", (const char *)(const unsigned char[]){
#embed "../../presets/effects/wiggle.json"
  , 0}},
  {"effects/wipe", (const char *)(const unsigned char[]){
#embed "../../presets/effects/wipe.json"
  , 0}},
  {"effects/write", (const char *)(const unsigned char[]){
#embed "../../presets/effects/write.json"
  , 0}},
  {"effects/zebra", (const char *)(const unsigned char[]){
#embed "../../presets/effects/zebra.json"
  , 0}},
  {"effects/zoom", (const char *)(const unsigned char[]){
#embed "../../presets/effects/zoom.json"
  , 0}},
  {"safe-areas/action", (const char *)(const unsigned char[]){
#embed "../../presets/safe-areas/action.json"
  , 0}},
  {"safe-areas/middle", (const char *)(const unsigned char[]){
#embed "../../presets/safe-areas/middle.json"
  , 0}},
  {"safe-areas/reels", (const char *)(const unsigned char[]){
#embed "../../presets/safe-areas/reels.json"
  , 0}},
  {"safe-areas/shorts", (const char *)(const unsigned char[]){
#embed "../../presets/safe-areas/shorts.json"
  , 0}},
  {"safe-areas/social", (const char *)(const unsigned char[]){
#embed "../../presets/safe-areas/social.json"
  , 0}},
  {"safe-areas/story", (const char *)(const unsigned char[]){
#embed "../../presets/safe-areas/story.json"
  , 0}},
  {"safe-areas/tiktok", (const char *)(const unsigned char[]){
#embed "../../presets/safe-areas/tiktok.json"
  , 0}},
  {"safe-areas/title", (const char *)(const unsigned char[]){
#embed "../../presets/safe-areas/title.json"
  , 0}},
  {"scenes/audiogram", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/audiogram.json"
  , 0}},
  {"scenes/badge", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/badge.json"
  , 0}},
  {"scenes/changelog", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/changelog.json"
  , 0}},
  {"scenes/countdown", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/countdown.json"
  , 0}},
  {"scenes/display-ad", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/display-ad.json"
  , 0}},
  {"scenes/launch", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/launch.json"
  , 0}},
  {"scenes/lower-third", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/lower-third.json"
  , 0}},
  {"scenes/product-ad", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/product-ad.json"
  , 0}},
  {"scenes/product-teaser", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/product-teaser.json"
  , 0}},
  {"scenes/quote", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/quote.json"
  , 0}},
  {"scenes/readme-header", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/readme-header.json"
  , 0}},
  {"scenes/release-notes", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/release-notes.json"
  , 0}},
  {"scenes/sale-banner", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/sale-banner.json"
  , 0}},
  {"scenes/social-card", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/social-card.json"
  , 0}},
  {"scenes/statistic", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/statistic.json"
  , 0}},
  {"scenes/story-ad", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/story-ad.json"
  , 0}},
  {"scenes/testimonial", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/testimonial.json"
  , 0}},
  {"scenes/timer", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/timer.json"
  , 0}},
  {"scenes/title-card", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/title-card.json"
  , 0}},
  {"scenes/word-swap", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/word-swap.json"
  , 0}},
  {"scenes/year-in-review", (const char *)(const unsigned char[]){
#embed "../../presets/scenes/year-in-review.json"
  , 0}},
  {"shaders/aurora", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/aurora.json"
  , 0}},
  {"shaders/chromatic", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/chromatic.json"
  , 0}},
  {"shaders/duotone", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/duotone.json"
  , 0}},
  {"shaders/glass", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/glass.json"
  , 0}},
  {"shaders/grain", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/grain.json"
  , 0}},
  {"shaders/grid", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/grid.json"
  , 0}},
  {"shaders/halftone", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/halftone.json"
  , 0}},
  {"shaders/mesh", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/mesh.json"
  , 0}},
  {"shaders/metal", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/metal.json"
  , 0}},
  {"shaders/pixelate", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/pixelate.json"
  , 0}},
  {"shaders/rays", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/rays.json"
  , 0}},
  {"shaders/ripple", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/ripple.json"
  , 0}},
  {"shaders/waves", (const char *)(const unsigned char[]){
#embed "../../presets/shaders/waves.json"
  , 0}},
  {"transitions/blur", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/blur.json"
  , 0}},
  {"transitions/dissolve", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/dissolve.json"
  , 0}},
  {"transitions/fade", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/fade.json"
  , 0}},
  {"transitions/iris", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/iris.json"
  , 0}},
  {"transitions/lift", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/lift.json"
  , 0}},
  {"transitions/melt", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/melt.json"
  , 0}},
  {"transitions/morph", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/morph.json"
  , 0}},
  {"transitions/push", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/push.json"
  , 0}},
  {"transitions/wipe", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/wipe.json"
  , 0}},
  {"transitions/zoom", (const char *)(const unsigned char[]){
#embed "../../presets/transitions/zoom.json"
  , 0}},
};

int tfx_preset_count(void) { return sizeof presets / sizeof *presets; }
TfxPreset tfx_preset(int index) { return presets[index]; }
