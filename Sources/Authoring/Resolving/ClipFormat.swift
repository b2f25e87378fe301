import Media
import Motion
import Platform
import Raster
import Rendering
import Support

/// A clip's size, rate, length and sound: from the settings, or from the video that it is drawn over.
struct ClipFormat {
  /// Nil with `--size auto`.
  let canvas: PixelRect?
  let rate: Fraction
  /// Nil if it follows from the layers.
  let frameCount: Int?
  let footage: Footage?
  let sound: Sound?

  /// For GIFs alone, the rate is one that they can play.
  init(_ settings: Settings, isForGIF: Bool, resources: Resources) throws {
    let footage = try settings.value(.over) { path in
      resources.noteInput(path)
      let footage = try Footage(path: path, ffmpeg: resources.ffmpeg(for: path.quoted))
      try Limits.check(canvas: footage.canvas)
      _ = try Parse.frameRate("\(footage.frameRate)")
      return footage
    }
    let (size, asked) = (
      try settings.value(.size, Parse.canvas), try settings.value(.fps, Parse.frameRate)
    )
    let rates = isForGIF ? try RenderRequest.clips(settings).sharedFrameRates : nil
    let wanted = asked ?? rates?.standard ?? Defaults.frameRate
    let rate = footage?.frameRate ?? min(wanted, rates?.fastest ?? wanted)
    let count = try settings.value(.duration) {
      try Limits.frameCount(duration: Parse.time($0), rate: rate)
    }
    (self.footage, self.rate, canvas, frameCount) = (
      footage, rate, footage?.canvas ?? size ?? Defaults.canvas, count ?? footage?.frameCount
    )
    sound =
      try settings.value(.audio) { path in
        resources.noteInput(path)
        return try resources.store.sounds.value(for: path) {
          try Sound(path: path, ffmpeg: resources.ffmpeg(for: path.quoted))
        }
      } ?? footage?.sound
    guard let footage else { return }

    let conflicts: [(Option, Bool, String)] = [
      (
        .size, size != nil && size != .some(footage.canvas),
        "is \(footage.canvas.width)x\(footage.canvas.height)"
      ),
      (.fps, asked ?? rate != rate, "has \(rate.value.text()) frames a second"),
      (
        .duration, count ?? 0 > footage.frameCount,
        "is \(rate.time(ofFrame: footage.frameCount).text()) s long"
      ),
      (.background, settings[.background] != nil, "is the background"),
    ]
    for (option, isInConflict, fact) in conflicts where isInConflict {
      throw Problem(
        "the video \(fact)", fix: "Leave this out, or change the video first.",
        at: settings[option]?.place)
    }
    guard frameCount ?? 0 <= Limits.frames else {
      throw Limits.exceeded(
        "the video has \(footage.frameCount.grouped) frames", limit: Limits.frames.grouped,
        at: settings[.over]?.place)
    }
    if footage.isHDR {
      resources.warnings.add(
        "the video is HDR, and will look washed out in 8-bit SDR", fix: "Export it as SDR first.",
        at: settings[.over]?.place)
    }
  }
}

extension Settings {
  package var jobs: Int {
    get throws { try value(.jobs, Parse.integer(in: 1...1024)) ?? Machine.cores }
  }
}

extension Resources {
  /// A paint, or a picture that covers the canvas.
  func background(_ text: String, canvas: PixelRect) throws -> Background {
    let paint = Result { try Parse.paint(text) }
    if case .success(.color(let color)) = paint { return .color(color) }
    let isFile =
      (try? paint.get()) == nil
      && (Files.kind(of: text) == .file || PictureReader.extensions.contains(text.fileExtension))
    noteInput(isFile ? text : nil)
    return try store.backgrounds.value(for: "\(canvas.width) \(canvas.height) \(text)") {
      isFile
        ? Background(
          covering: canvas, with: try picture(text, size: Double(max(canvas.width, canvas.height))))
        : Background(try paint.get(), canvas: canvas)
    }
  }
}
