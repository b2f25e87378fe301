// Written by scripts/embed-presets.
#include "CPresets.h"

static const TfxPreset presets[] = {
  {"appear", (const char *)(const unsigned char[]){
#embed "../../presets/effects/appear.json"
  , 0}},
  {"blur-in", (const char *)(const unsigned char[]){
#embed "../../presets/effects/blur-in.json"
  , 0}},
  {"bounce", (const char *)(const unsigned char[]){
#embed "../../presets/effects/bounce.json"
  , 0}},
  {"boxes", (const char *)(const unsigned char[]){
#embed "../../presets/effects/boxes.json"
  , 0}},
  {"breathe", (const char *)(const unsigned char[]){
#embed "../../presets/effects/breathe.json"
  , 0}},
  {"cursor", (const char *)(const unsigned char[]){
#embed "../../presets/effects/cursor.json"
  , 0}},
  {"curtain", (const char *)(const unsigned char[]){
#embed "../../presets/effects/curtain.json"
  , 0}},
  {"drop", (const char *)(const unsigned char[]){
#embed "../../presets/effects/drop.json"
  , 0}},
  {"extrude", (const char *)(const unsigned char[]){
#embed "../../presets/effects/extrude.json"
  , 0}},
  {"fade-lines", (const char *)(const unsigned char[]){
#embed "../../presets/effects/fade-lines.json"
  , 0}},
  {"fade", (const char *)(const unsigned char[]){
#embed "../../presets/effects/fade.json"
  , 0}},
  {"flicker", (const char *)(const unsigned char[]){
#embed "../../presets/effects/flicker.json"
  , 0}},
  {"flip", (const char *)(const unsigned char[]){
#embed "../../presets/effects/flip.json"
  , 0}},
  {"float", (const char *)(const unsigned char[]){
#embed "../../presets/effects/float.json"
  , 0}},
  {"glitch", (const char *)(const unsigned char[]){
#embed "../../presets/effects/glitch.json"
  , 0}},
  {"highlight", (const char *)(const unsigned char[]){
#embed "../../presets/effects/highlight.json"
  , 0}},
  {"hop", (const char *)(const unsigned char[]){
#embed "../../presets/effects/hop.json"
  , 0}},
  {"jelly", (const char *)(const unsigned char[]){
#embed "../../presets/effects/jelly.json"
  , 0}},
  {"magnify", (const char *)(const unsigned char[]){
#embed "../../presets/effects/magnify.json"
  , 0}},
  {"neon", (const char *)(const unsigned char[]){
#embed "../../presets/effects/neon.json"
  , 0}},
  {"pop", (const char *)(const unsigned char[]){
#embed "../../presets/effects/pop.json"
  , 0}},
  {"pulse", (const char *)(const unsigned char[]){
#embed "../../presets/effects/pulse.json"
  , 0}},
  {"quake", (const char *)(const unsigned char[]){
#embed "../../presets/effects/quake.json"
  , 0}},
  {"rainbow", (const char *)(const unsigned char[]){
#embed "../../presets/effects/rainbow.json"
  , 0}},
  {"reveal", (const char *)(const unsigned char[]){
#embed "../../presets/effects/reveal.json"
  , 0}},
  {"ripple", (const char *)(const unsigned char[]){
#embed "../../presets/effects/ripple.json"
  , 0}},
  {"rise", (const char *)(const unsigned char[]){
#embed "../../presets/effects/rise.json"
  , 0}},
  {"roll", (const char *)(const unsigned char[]){
#embed "../../presets/effects/roll.json"
  , 0}},
  {"scatter", (const char *)(const unsigned char[]){
#embed "../../presets/effects/scatter.json"
  , 0}},
  {"scramble", (const char *)(const unsigned char[]){
#embed "../../presets/effects/scramble.json"
  , 0}},
  {"shimmer", (const char *)(const unsigned char[]){
#embed "../../presets/effects/shimmer.json"
  , 0}},
  {"shine", (const char *)(const unsigned char[]){
#embed "../../presets/effects/shine.json"
  , 0}},
  {"slide", (const char *)(const unsigned char[]){
#embed "../../presets/effects/slide.json"
  , 0}},
  {"spin", (const char *)(const unsigned char[]){
#embed "../../presets/effects/spin.json"
  , 0}},
  {"spotlight", (const char *)(const unsigned char[]){
#embed "../../presets/effects/spotlight.json"
  , 0}},
  {"stamp", (const char *)(const unsigned char[]){
#embed "../../presets/effects/stamp.json"
  , 0}},
  {"stretch", (const char *)(const unsigned char[]){
#embed "../../presets/effects/stretch.json"
  , 0}},
  {"strike", (const char *)(const unsigned char[]){
#embed "../../presets/effects/strike.json"
  , 0}},
  {"swing", (const char *)(const unsigned char[]){
#embed "../../presets/effects/swing.json"
  , 0}},
  {"track-in", (const char *)(const unsigned char[]){
#embed "../../presets/effects/track-in.json"
  , 0}},
  {"turn", (const char *)(const unsigned char[]){
#embed "../../presets/effects/turn.json"
  , 0}},
  {"typewriter", (const char *)(const unsigned char[]){
#embed "../../presets/effects/typewriter.json"
  , 0}},
  {"underline", (const char *)(const unsigned char[]){
#embed "../../presets/effects/underline.json"
  , 0}},
  {"wave", (const char *)(const unsigned char[]){
#embed "../../presets/effects/wave.json"
  , 0}},
  {"weight-wave", (const char *)(const unsigned char[]){
#embed "../../presets/effects/weight-wave.json"
  , 0}},
  {"wiggle", (const char *)(const unsigned char[]){
#embed "../../presets/effects/wiggle.json"
  , 0}},
  {"wipe", (const char *)(const unsigned char[]){
#embed "../../presets/effects/wipe.json"
  , 0}},
  {"write", (const char *)(const unsigned char[]){
#embed "../../presets/effects/write.json"
  , 0}},
  {"zebra", (const char *)(const unsigned char[]){
#embed "../../presets/effects/zebra.json"
  , 0}},
  {"zoom", (const char *)(const unsigned char[]){
#embed "../../presets/effects/zoom.json"
  , 0}},
};

int tfx_preset_count(void) { return sizeof presets / sizeof *presets; }
TfxPreset tfx_preset(int index) { return presets[index]; }
