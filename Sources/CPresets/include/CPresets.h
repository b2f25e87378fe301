// The files of presets/effects, inside the binary.
typedef struct {
  const char *_Nonnull name;
  const char *_Nonnull text;
} TfxPreset;

int tfx_preset_count(void);
TfxPreset tfx_preset(int index);
