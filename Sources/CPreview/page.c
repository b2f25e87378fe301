// The files of the preview's page and the page of a diff, inside the binary.
#include <string.h>

#include "CPreview.h"

static const struct {
  const char *name;
  const char *text;
} files[] = {
  {"index.html", (const char *)(const unsigned char[]){
#embed "page/index.html"
  , 0}},
  {"diff.html", (const char *)(const unsigned char[]){
#embed "page/diff.html"
  , 0}},
  {"page.css", (const char *)(const unsigned char[]){
#embed "page/page.css"
  , 0}},
  {"main.js", (const char *)(const unsigned char[]){
#embed "page/main.js"
  , 0}},
  {"server.js", (const char *)(const unsigned char[]){
#embed "page/server.js"
  , 0}},
  {"elements.js", (const char *)(const unsigned char[]){
#embed "page/elements.js"
  , 0}},
  {"player.js", (const char *)(const unsigned char[]){
#embed "page/player.js"
  , 0}},
  {"stage.js", (const char *)(const unsigned char[]){
#embed "page/stage.js"
  , 0}},
  {"timeline.js", (const char *)(const unsigned char[]){
#embed "page/timeline.js"
  , 0}},
  {"controls.js", (const char *)(const unsigned char[]){
#embed "page/controls.js"
  , 0}},
  {"findings.js", (const char *)(const unsigned char[]){
#embed "page/findings.js"
  , 0}},
};

const char *tfx_page_file(const char *name) {
  for (size_t index = 0; index < sizeof files / sizeof *files; index++) {
    if (strcmp(files[index].name, name) == 0) return files[index].text;
  }
  return NULL;
}
