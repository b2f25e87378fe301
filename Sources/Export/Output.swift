import Motion
import Platform
import Raster
import Support

/// Where frames go, and in what format.
package struct Output: Sendable {
  /// A format for standard output, as a choice among names.
  package struct StreamFormat: RawRepresentable, CaseIterable, Sendable {
    package static var allCases: [StreamFormat] {
      (OutputFormat.all.filter(\.isStream) + [.jpeg]).map(StreamFormat.init(format:))
    }

    let format: OutputFormat

    private init(format: OutputFormat) { self.format = format }

    package init?(rawValue: String) {
      guard let match = Self.allCases.first(where: { $0.rawValue == rawValue }) else { return nil }
      self = match
    }

    package var rawValue: String { format.endings.first ?? format.name }
  }

  package let path: String
  package internal(set) var format: OutputFormat
  package let place: Place?
  /// The most bytes that the file may have.
  package var budget: Int?
  /// Whether it is still written if it cannot meet its budget.
  package var mayExceedBudget = false
  /// What its channel demands of it, if it has one.
  package var rules: ChannelRules?
  /// A check has assumed it, and nothing will write it.
  package var isNotional = false
  /// Whether its rate may give way to a channel's limit on frames.
  package var mayLoseFrames = false
  var reduction = Reduction()
  /// For that limit, at most one frame in this many is kept.
  var leastStride = 1
  /// Nil unless the output is a sequence.
  let frameNames: FrameNames?

  /// Tells the format from the path. Only `-`, which is standard output, takes it from `stream`,
  /// and with `isOnePicture` gets a PNG still in the place of a stream of them.
  package init(
    path: String, format stream: StreamFormat? = nil, isOnePicture: Bool = false,
    at place: Place? = nil
  ) throws {
    self.path = path
    self.place = place
    if path == "-" {
      guard let stream else {
        throw Problem(
          "standard output needs a format",
          remedy: .chooseStreamFormat(among: StreamFormat.names), at: place)
      }
      format = isOnePicture && stream.format === OutputFormat.pngStream ? .pngStill : stream.format
      frameNames = nil
      return
    }

    let isFolder = path.hasSuffix("/") || Files.kind(of: path) == .folder
    let ending = path.fileExtension
    let candidates = OutputFormat.all.filter { isFolder || $0.endings.contains(ending) }
    if let sequence = candidates.first(where: \.isSequence),
      let names = FrameNames(path: path, isFolder: isFolder, ending: sequence.endings[0])
    {
      format = sequence
      frameNames = names
    } else if let single = candidates.first(where: { !$0.isSequence }) {
      format = single
      frameNames = nil
    } else {
      let endings = OutputFormat.dottedEndings().listed(with: "or")
      throw Problem(
        "cannot tell a format from the name \(path.quoted)",
        fix: "End it in \(endings), or in / for a folder of frames.", at: place)
    }
  }

  /// One file of the format with this ending, which has no name. The settings say who takes it.
  package init(handedOverAs ending: String) throws {
    path = "-"
    place = nil
    frameNames = nil
    guard
      let format = OutputFormat.all.first(where: { !$0.isSequence && $0.endings.contains(ending) })
    else {
      throw Problem("no format ends in \(ending.quoted)")
    }
    self.format = format
  }

  /// Refuses what the format cannot hold or the file system would not take.
  package func check(_ source: FrameSource) throws {
    try locating(at: place) {
      let canvas = source.canvas
      if format.needsEvenSides, !canvas.hasEvenSides {
        let evenWidth = canvas.width + canvas.width % 2
        let evenHeight = canvas.height + canvas.height % 2
        throw Problem(
          "\(format.title) needs an even width and height, "
            + "and the canvas is \(canvas.width)x\(canvas.height)",
          remedy: .useEvenSize(width: evenWidth, height: evenHeight))
      }
      if !format.hasAlpha, !source.isOpaque {
        throw Problem(
          "\(format.title) has no alpha, and the background is not opaque",
          remedy: .useOpaqueBackground)
      }
      if isSubtitles, source.subtitles == nil {
        throw Problem(
          "\(format.title) holds captions, and the clip has none",
          fix: "Use 'textfx captions', or a scene with a captions layer.")
      }
      if !isStream, !isNotional { try Files.checkWritable(path, asFolder: isFolder) }
    }
  }
}

// MARK: - The format

extension Output {
  package var formatName: String { format.name }
  package var isStill: Bool { format.isStill }
  package var isSequence: Bool { format.isSequence }
  package var isAnimatedPicture: Bool { format.isAnimatedPicture }
  /// It has no file: it goes to standard output, or to a server's client.
  package var isStream: Bool { path == "-" }
  package var isSubtitles: Bool { format.isSubtitles }
  package var isVector: Bool { format.kind == .vector }
  package var takesBudget: Bool { format.takesBudget }
  package var needsFFmpeg: Bool { format.needsFFmpeg }
  package var holdsSound: Bool { format.holdsSound }

  /// Whether the encoder can lay text on footage by itself. The rest of the picture then never
  /// passes through RGB.
  package func takesOverlay(on canvas: PixelRect) -> Bool {
    // An overlay keeps every frame of the footage.
    format.ffmpeg?.takesOverlay == true && !format.mayDropFrames && canvas.hasEvenSides
  }
}

extension [Output] {
  /// The rates to make the clip for, if all its outputs ask for the same.
  package var sharedFrameRates: OutputFormat.FrameRates? {
    let rates = filter { !$0.isSubtitles }.map(\.format.frameRates)
    return rates.allSatisfy { $0 == rates[0] } ? rates.first ?? nil : nil
  }
}

extension PixelRect {
  fileprivate var hasEvenSides: Bool { width.isMultiple(of: 2) && height.isMultiple(of: 2) }
}

// MARK: - The files

extension Output {
  /// The path names a folder of frames.
  package var isFolder: Bool { frameNames?.ownsFolder ?? false }

  /// The folder that the output's files go into.
  package var folder: String { isFolder ? path : path.folder }

  /// The path of a frame of a sequence that has `count` frames in all. Nil for other outputs.
  package func path(ofFrame frame: Int, of count: Int) -> String? {
    guard let frameNames else { return nil }
    return folder.appending(path: frameNames.name(ofFrame: frame, of: count))
  }

  /// Whether a folder of frames would replace or remove a file of this name.
  package static func isFolderFrame(_ name: String) -> Bool {
    namesInFolder?.isInFolder(name) == true
  }

  private static let namesInFolder = (try? Output(path: "/"))?.frameNames

  /// A still whose name has something like `%3d` in it, which other tools take as a pattern.
  package var looksLikePattern: Bool {
    guard isStill else { return false }
    let pieces = path.fileName.split(separator: "%", omittingEmptySubsequences: false)
    return pieces.dropFirst().contains { afterPercent in
      let afterWidth = afterPercent.drop(while: \.isNumber)
      return afterWidth.first == "d" && afterWidth.dropFirst().first?.isLetter != true
    }
  }
}

// MARK: - The frames

/// The rate and the number of the frames that an output has.
struct FrameTiming: Sendable {
  let rate: Fraction
  let count: Int

  var seconds: Double { rate.time(ofFrame: count) }
}

extension Output {
  /// The source's timing, thinned out to what the format can play and what the budget allows.
  func timing(of source: FrameSource, frames: Range<Int>) -> FrameTiming {
    let sourceRate = source.frameRate
    let seconds = Fraction(frames.count * sourceRate.denominator, over: sourceRate.numerator)
    var full = FrameTiming(rate: sourceRate, count: frames.count)
    if let fastest = format.frameRates?.fastest, sourceRate > fastest {
      full = FrameTiming(rate: fastest, count: max(seconds.roundedProduct(with: fastest), 1))
    }
    let stride = max(reduction.stride, leastStride)
    guard stride > 1 else { return full }
    let count = (full.count + stride - 1) / stride
    let rate = Fraction(count * seconds.denominator, over: seconds.numerator)
    return FrameTiming(rate: rate, count: count)
  }

  /// What the output would be, for a run that writes nothing.
  package func report(of source: FrameSource, frames: Range<Int>, bytes: Int = 0) -> OutputReport {
    let timing = timing(of: source, frames: frames)
    return OutputReport(
      output: self, canvas: source.canvas, frameRate: timing.rate, frameCount: timing.count,
      bytes: bytes)
  }
}
