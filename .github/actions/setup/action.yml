# It has not been run on GitHub.
name: Set up textfx
description: Puts a release of textfx in PATH, on a Linux runner for x86-64.
inputs:
  repository:
    description: The repository that has the release, as OWNER/NAME.
    required: true
  version:
    description: The release's tag, such as v0.4.0.
    required: true
  packages:
    description: What else to install with apt. Leave it empty for none.
    default: ffmpeg librsvg2-2 fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
runs:
  using: composite
  steps:
    - shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        REPOSITORY: ${{ inputs.repository }}
        VERSION: ${{ inputs.version }}
      run: |
        mkdir -p "$RUNNER_TEMP/textfx"
        gh release download "$VERSION" --repo "$REPOSITORY" --pattern '*-linux-amd64.tar.gz' --output - |
          tar -xz --strip-components=1 -C "$RUNNER_TEMP/textfx"
        echo "$RUNNER_TEMP/textfx/bin" >>"$GITHUB_PATH"
    - if: inputs.packages != ''
      shell: bash
      env:
        PACKAGES: ${{ inputs.packages }}
      run: |
        read -ra packages <<<"$PACKAGES"
        sudo apt-get update -qq
        sudo apt-get install -y -qq --no-install-recommends "${packages[@]}"
