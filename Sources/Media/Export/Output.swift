import Motion
import Platform
import Raster
import Support

/// Where frames go, and in what form.
package struct Output: Sendable {
  package enum Kind: Sendable, Equatable {
    /// `frame_0000.png` onwards in a folder.
    case folder
    case pattern(prefix: String, digits: Int)
    case still
    case mp4, gif, mov, webm, apng, webp
    case stream(StreamFormat)
  }

  package enum StreamFormat: String, CaseIterable, Sendable {
    case rgba, y4m, png
  }

  private static let kinds: [(ending: String, kind: Kind)] = [
    ("png", .still), ("mp4", .mp4), ("gif", .gif), ("mov", .mov), ("webm", .webm), ("apng", .apng),
    ("webp", .webp),
  ]
  /// Viewers play delays under 2 cs as 10 cs.
  package static let fastestGIF = Fraction(50)

  package let path: String
  package let kind: Kind
  package let place: Place?
  /// The most bytes that the file may have.
  package var budget: Int?
  var reduction = Reduction()

  package init(path: String, format: StreamFormat? = nil, at place: Place? = nil) throws {
    (self.path, self.place) = (path, place)
    if path == "-" {
      guard let format else {
        throw Problem(
          "standard output needs a format", remedy: .chooseStreamFormat(among: StreamFormat.names),
          at: place)
      }
      kind = .stream(format)
    } else if path.hasSuffix("/") || Files.kind(of: path) == .folder {
      kind = .folder
    } else if let known = Self.kinds.first(where: { $0.ending == path.fileExtension })?.kind {
      kind = known == .still ? Self.pattern(in: path.fileName) ?? .still : known
    } else {
      let endings = Self.kinds.map { ".\($0.ending)" }.listed(with: "or")
      throw Problem(
        "cannot tell a format from the name \(path.quoted)",
        fix: "End it in \(endings), or in / for a folder of frames.", at: place)
    }
  }

  /// Only `%d` or `%0Nd` right before `.png` is a pattern, so `50%discount.png` is a plain name.
  private static func pattern(in name: String) -> Kind? {
    let stem = name.dropLast(4)
    guard stem.last == "d", let percent = stem.lastIndex(of: "%") else { return nil }
    let width = stem[percent...].dropFirst().dropLast()
    guard let digits = width.isEmpty ? 1 : width.first == "0" && width.count <= 3 ? Int(width) : nil
    else { return nil }
    return .pattern(prefix: String(stem[..<percent]), digits: digits)
  }

  package var formatName: String {
    switch kind {
    case .folder, .pattern, .still: "png"
    case .mp4, .gif, .mov, .webm, .apng, .webp: "\(kind)"
    case .stream(let format): format.rawValue
    }
  }

  /// ffmpeg's encoders for the format. Nil if it is written without ffmpeg.
  var encoders: (video: String, sound: String?)? {
    switch kind {
    case .mp4: ("libx264", "aac")
    case .mov: ("prores_ks", "pcm_s16le")
    case .webm: ("libvpx-vp9", "libopus")
    case .gif: ("gif", nil)
    case .apng: ("apng", nil)
    case .webp: ("libwebp_anim", nil)
    case .folder, .pattern, .still, .stream: nil
    }
  }

  /// Whether the encoder can lay text on footage by itself. The rest of the picture then never passes through RGB.
  package func takesOverlay(on canvas: PixelRect) -> Bool {
    (kind == .mp4 || kind == .webm) && canvas.width % 2 == 0 && canvas.height % 2 == 0
  }

  package var needsFFmpeg: Bool { encoders != nil }
  package var holdsSound: Bool { encoders?.sound != nil }
  /// A picture that plays by itself, a number of times.
  package var isAnimatedPicture: Bool { kind == .gif || kind == .apng || kind == .webp }
  package var takesBudget: Bool { Reduction.steps(for: kind, hasSmoothAreas: false) != nil }
  package var isSequence: Bool { framePrefix != nil }
  package var isStream: Bool { if case .stream = kind { true } else { false } }
  package var folder: String { kind == .folder ? path : path.folder }

  /// What the names of a sequence's files start with.
  var framePrefix: String? {
    if case .pattern(let prefix, _) = kind { prefix } else { kind == .folder ? "frame_" : nil }
  }

  /// The path of a frame of a sequence that has `count` frames in all.
  package func path(ofFrame frame: Int, of count: Int) -> String? {
    let digits =
      if case .pattern(_, let digits) = kind { digits } else { max(4, String(count - 1).count) }
    return framePrefix.map { folder.appending(path: "\($0)\(frame.padded(to: digits)).png") }
  }

  /// Whether the output would replace the file at `other`, or stand where a folder on the way to it must be.
  package func claims(_ other: String) -> Bool {
    guard !isStream else { return other == "-" }
    let (own, theirs) = (Files.resolved(path), Files.resolved(other))
    guard let prefix = framePrefix else { return own == theirs || theirs.hasPrefix(own + "/") }
    let number = theirs.fileName.dropFirst(prefix.count).dropLast(4)
    let isFrame =
      theirs.fileName.hasPrefix(prefix) && !number.isEmpty
      && number.allSatisfy { $0.isNumber || $0 == "%" || $0 == "d" }
    return own == theirs
      || (isFrame && theirs.fileExtension == "png" && theirs.folder == Files.resolved(folder))
  }

  /// A still whose name has something like `%3d` in it, which other tools take as a pattern.
  package var looksLikePattern: Bool {
    kind == .still
      && path.fileName.split(separator: "%", omittingEmptySubsequences: false).dropFirst().contains
      { rest in
        let after = rest.drop(while: \.isNumber)
        return after.first == "d" && after.dropFirst().first?.isLetter != true
      }
  }

  /// The rate and the number of frames that the output has.
  package func timing(of source: FrameSource, frames: Range<Int>) -> (rate: Fraction, count: Int) {
    let seconds = Fraction(
      frames.count * source.frameRate.denominator, over: source.frameRate.numerator)
    let isTooFast = kind == .gif && source.frameRate > Self.fastestGIF
    let full = isTooFast ? max(seconds.roundedProduct(with: Self.fastestGIF), 1) : frames.count
    guard reduction.stride > 1 else {
      return (isTooFast ? Self.fastestGIF : source.frameRate, full)
    }
    let count = (full + reduction.stride - 1) / reduction.stride
    return (Fraction(count * seconds.denominator, over: seconds.numerator), count)
  }

  /// What the output would be, for a run that writes nothing.
  package func report(of source: FrameSource, frames: Range<Int>, bytes: Int = 0) -> OutputReport {
    let (rate, count) = timing(of: source, frames: frames)
    return OutputReport(
      output: self, canvas: source.canvas, frameRate: rate, frameCount: count, bytes: bytes)
  }

  /// Refuses, before anything is rendered, what the format cannot hold or the file system would not take.
  package func check(_ source: FrameSource) throws {
    try locating(at: place) {
      if kind == .mp4 || kind == .stream(.y4m) { try checkVideo(source) }
      if !isStream { try Files.checkWritable(path, asFolder: kind == .folder) }
    }
  }

  private func checkVideo(_ source: FrameSource) throws {
    let (width, height, name) = (source.canvas.width, source.canvas.height, formatName.uppercased())
    guard width % 2 == 0, height % 2 == 0 else {
      throw Problem(
        "\(name) needs an even width and height, and the canvas is \(width)x\(height)",
        remedy: .useEvenSize(width: width + width % 2, height: height + height % 2))
    }
    guard source.isOpaque else {
      throw Problem(
        "\(name) has no alpha, and the background is not opaque",
        remedy: .useOpaqueBackground)
    }
  }

}
