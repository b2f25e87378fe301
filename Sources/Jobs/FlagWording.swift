import Support

extension Problem {
  /// The problem with its remedy and its waiver worded for the command line.
  package var inFlagTerms: Problem {
    var worded = self
    if waiver != nil, let code = code?.rawValue {
      let isOfLayer = details.layer?.place != nil
      let inScene = isOfLayer ? #", or "allow": ["\#(code)"] on the layer"# : ""
      worded.waiver = "If it is meant, add --allow \(code)\(inScene)."
    }
    guard let remedy else { return worded }
    worded.fix = remedy.flagAdvice
    switch remedy {
    case .raiseByteBudget, .raiseByteBudgetOfStill: worded.place = .named("--max-bytes")
    default: break
    }
    return worded
  }
}

extension Remedy {
  /// The remedy, with the flags that carry it out.
  fileprivate var flagAdvice: String {
    switch self {
    case .addSetting(let name, let value): "Add --\(name) \(value)."
    case .useAbsoluteLength: "Use px or em with --size auto."
    case .useFixedCanvas: "Leave out --size auto."
    case .giveFontSize: "Use px or %, or give --font-size."
    case .enlargeCanvasForText: "Shorten it, or use a larger --size."
    case .keepInkOnCanvas:
      "Use a smaller --font-size, more --padding or --size auto; --overflow clip allows it."
    case .makeRoomForLayer, .makeRoomForBoxes, .makeRoomBesideLayer: advice
    case .addVariableFont: "Add a variable --font for them."
    case .lengthen(let setter): "Use \(setter.moreTime(duration: "--duration"))."
    case .useFewerFrames: "Make it shorter, or lower --fps."
    case .shortenDelay(let setter):
      "Use a shorter --delay or \(setter.moreTime(duration: "--duration"))."
    case .shortenStagger: "Use a smaller --stagger or a longer --effect-duration."
    case .moveSmallerUnits: "Add --by word or --by glyph."
    case .checkCaptionOffset: "Check --offset, and that the file belongs to this video."
    case .provideFont: "Install one (apt install fonts-inter), or use --font PATH or --font-dir."
    case .addFontForCharacter:
      "Add a font that has it with --font, or install one (fonts-noto-core and fonts-noto-cjk have most scripts). Or use --missing-glyph box or skip."
    case .chooseFontWithWholeAlphabet: "Choose a --font that has the whole alphabet."
    case .shrinkText(let pixels):
      "Use --font-size \(pixels.text()) or less, or --overflow shrink or clip."
    case .makeRoomForText:
      "It fits at no size: shorten it, give it more room, or use --overflow clip."
    case .chooseKnownEasing:
      "Use linear, ease-in-out, ease-out-back, bouncy, spring(0.5,0.3) or another from "
        + "'textfx --help'."
    case .allowHost(let host): "If that host is meant, add --allow-host \(host.shellWord)."
    case .useCacheAlone: "Try again later, or add --offline to use the copy of an earlier run."
    case .fetchOnce: "Run once without --offline, and with the same TEXTFX_CACHE."
    case .installPackage: advice
    case .installWhisper:
      "Install whisper.cpp (from conda-forge, Homebrew or github.com/ggml-org/whisper.cpp), "
        + "or name the program with --whisper or TEXTFX_WHISPER."
    case .installFFmpeg:
      "Install it (apt install ffmpeg), or name it with --ffmpeg or TEXTFX_FFMPEG."
    case .reinstallFFmpeg: "Install it again, or name another with --ffmpeg."
    case .updateFFmpeg: "Install a newer one, or name one with --ffmpeg."
    case .useFFmpegWithColorFilters:
      "Use a full build, such as Debian's, with --ffmpeg; or export the video as BT.709 first."
    case .useFullFFmpeg:
      "Use a full build, such as Debian's, with --ffmpeg; or choose another format."
    case .usePictureAsBackground: "Give it to --background."
    case .usePictureOrSoundElsewhere: "For a picture use --background, and for sound --audio."
    case .nameRegularFile: "Name a file. Frames go to a pipe with -o - and --format."
    case .chooseStreamFormat(let names): "Add --format \(names.listed(with: "or"))."
    case .useEvenSize(let width, let height): "Use --size \(width)x\(height)."
    case .useOpaqueBackground:
      "Use an opaque --background, or write .png, .mov, .webm, .apng, .webp, .gif or PNG frames."
    case .raiseByteBudget:
      "Raise it, or use a smaller --size, a shorter --duration or a calmer effect."
    case .raiseByteBudgetOfStill(isJPEG: true): "Raise it, or use a smaller --size."
    case .raiseByteBudgetOfStill: "Raise it, or use a smaller --size. A photo is smallest as .jpg."
    case .useSmallerCanvas: "Use a smaller --size, or allow more memory."
    case .useFewerJobs: "Use fewer --jobs."
    }
  }
}
