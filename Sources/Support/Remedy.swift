/// A fix that consists in changing a setting.
///
/// The engine does not know how its caller spells settings. `advice` names none, and a front end
/// may word a remedy in its own terms, as the command line does with flags.
package enum Remedy: Hashable, Sendable {
  // Fonts and text
  case provideFont
  case addFontForCharacter
  case chooseFontWithWholeAlphabet
  case shrinkText(toPixels: Double)
  case makeRoomForText

  // Motion
  case chooseKnownEasing

  // Inputs
  case installFFmpeg
  case reinstallFFmpeg
  case useFullFFmpeg
  case usePictureAsBackground
  case usePictureOrSoundElsewhere

  // Outputs
  case nameRegularFile
  case chooseStreamFormat(among: [String])
  case useEvenSize(width: Int, height: Int)
  case useOpaqueBackground
  case raiseByteBudget
  case useSmallerCanvas
  case useFewerJobs

  /// The remedy in words that hold for any front end.
  package var advice: String {
    switch self {
    case .provideFont: "Install one (apt install fonts-inter), or name a font file."
    case .addFontForCharacter: "Add a font that has it."
    case .chooseFontWithWholeAlphabet: "Choose a font that has the whole alphabet."
    case .shrinkText(let pixels): "Use a font size of \(pixels.text()) or less."
    case .makeRoomForText: "It fits at no size: shorten it, or give it more room."
    case .chooseKnownEasing: "Use one such as linear, ease-in-out, bouncy or spring(0.5,0.3)."
    case .installFFmpeg: "Install it (apt install ffmpeg), or name it with TEXTFX_FFMPEG."
    case .reinstallFFmpeg: "Install it again, or name another."
    case .useFullFFmpeg: "Use a full build, such as Debian's, or choose another format."
    case .usePictureAsBackground: "Use it as the background."
    case .usePictureOrSoundElsewhere: "Use a picture as the background, and sound as the audio."
    case .nameRegularFile: "Name a file."
    case .chooseStreamFormat(let names): "Choose \(names.listed(with: "or"))."
    case .useEvenSize(let width, let height): "Use \(width)x\(height)."
    case .useOpaqueBackground:
      "Use an opaque background, or write .mov, .webm, .apng, .webp, .gif or PNG frames."
    case .raiseByteBudget: "Raise it, or use a smaller size, a shorter duration or a calmer effect."
    case .useSmallerCanvas: "Use a smaller canvas, or allow more memory."
    case .useFewerJobs: "Work on fewer frames at once."
    }
  }
}
