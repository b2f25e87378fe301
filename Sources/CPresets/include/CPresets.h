// The files of presets/, inside the binary. A name is the folder and the file, without .json.
typedef struct {
  const char *_Nonnull name;
  const char *_Nonnull text;
} TfxPreset;

int tfx_preset_count(void);
TfxPreset tfx_preset(int index);

// The text of docs/guide.md.
const char *_Nonnull tfx_guide(void);
