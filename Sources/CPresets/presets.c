// Written by scripts/embed-presets.
#include "CPresets.h"

static const TfxPreset presets[] = {
  {"appear", (const char *)(const unsigned char[]){
#embed "../../presets/effects/appear.json"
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
  {"fade-lines", (const char *)(const unsigned char[]){
#embed "../../presets/effects/fade-lines.json"
  , 0}},
  {"fade", (const char *)(const unsigned char[]){
#embed "../../presets/effects/fade.json"
  , 0}},
  {"float", (const char *)(const unsigned char[]){
#embed "../../presets/effects/float.json"
  , 0}},
  {"hop", (const char *)(const unsigned char[]){
#embed "../../presets/effects/hop.json"
  , 0}},
  {"pulse", (const char *)(const unsigned char[]){
#embed "../../presets/effects/pulse.json"
  , 0}},
  {"quake", (const char *)(const unsigned char[]){
#embed "../../presets/effects/quake.json"
  , 0}},
  {"reveal", (const char *)(const unsigned char[]){
#embed "../../presets/effects/reveal.json"
  , 0}},
  {"ripple", (const char *)(const unsigned char[]){
#embed "../../presets/effects/ripple.json"
  , 0}},
  {"shimmer", (const char *)(const unsigned char[]){
#embed "../../presets/effects/shimmer.json"
  , 0}},
  {"typewriter", (const char *)(const unsigned char[]){
#embed "../../presets/effects/typewriter.json"
  , 0}},
  {"wave", (const char *)(const unsigned char[]){
#embed "../../presets/effects/wave.json"
  , 0}},
  {"zebra", (const char *)(const unsigned char[]){
#embed "../../presets/effects/zebra.json"
  , 0}},
};

int tfx_preset_count(void) { return sizeof presets / sizeof *presets; }
TfxPreset tfx_preset(int index) { return presets[index]; }
