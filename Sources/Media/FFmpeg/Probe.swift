import Motion
import Platform
import Support

/// What ffprobe says of a file. Times are in seconds.
struct ProbedFile {
  let streams: [ProbedStream]
  let startTime: Double
  let duration: Double?

  /// The first stream that is not a cover picture.
  var video: ProbedStream? { streams.first { $0.type == "video" && !$0.isCoverPicture } }
  /// The codec of the first sound track.
  var soundCodec: String? { streams.first { $0.type == "audio" }?.codec }
}

/// What ffprobe says of one stream, in ffprobe's own names. Times are in seconds.
struct ProbedStream {
  /// What `init` reads, as `-show_entries` asks for it.
  fileprivate static let entries =
    "stream=index,codec_type,codec_name,width,height,r_frame_rate,avg_frame_rate,start_time,"
    + "duration,nb_frames,pix_fmt,color_range,color_space,color_transfer,sample_aspect_ratio"
    + ":stream_side_data=rotation:stream_disposition=attached_pic:stream_tags=DURATION"

  let index: String
  let type: String?
  let codec: String?
  let isCoverPicture: Bool

  /// The size as it is stored, before pixels are made square and the picture is turned.
  let width: Double
  let height: Double
  let pixelAspectRatio: Fraction?
  /// In degrees.
  let rotation: Double

  let nominalRate: Fraction?
  let averageRate: Fraction?
  let startTime: Double
  let duration: Double?
  /// Matroska keeps a stream's length in a tag. It counts from the file's start.
  let taggedDuration: Double?
  let statesFrameCount: Bool

  let pixelFormat: String?
  let colorRange: String?
  let colorSpace: String
  let colorTransfer: String?

  fileprivate init(_ section: Section) {
    index = section["index"] ?? "0"
    type = section["codec_type"]
    codec = section["codec_name"]
    isCoverPicture = section["DISPOSITION:attached_pic"] == "1"
    width = section.number("width") ?? 0
    height = section.number("height") ?? 0
    pixelAspectRatio = section.ratio("sample_aspect_ratio")
    rotation = section.number("rotation") ?? 0
    nominalRate = section.ratio("r_frame_rate")
    averageRate = section.ratio("avg_frame_rate")
    startTime = section.number("start_time") ?? 0
    duration = section.number("duration")
    taggedDuration = section.clockTime("TAG:DURATION")
    statesFrameCount = section["nb_frames"] != nil
    pixelFormat = section["pix_fmt"]
    colorRange = section["color_range"]
    colorSpace = section["color_space"] ?? "unknown"
    colorTransfer = section["color_transfer"]
  }
}

extension FFmpeg {
  /// Asks the ffprobe that comes with this ffmpeg.
  func probe(_ file: String) throws -> ProbedFile {
    let entries = ProbedStream.entries + ":format=start_time,duration"
    let sections = try runProbe(file, options: ["-show_entries", entries])
    let whole = sections.last { !$0.isStream }
    return ProbedFile(
      streams: sections.filter(\.isStream).map(ProbedStream.init),
      startTime: whole?.number("start_time") ?? 0,
      duration: whole?.number("duration"))
  }

  /// Reads the whole file for it.
  func countPackets(of stream: ProbedStream, in file: String) throws -> Double? {
    var options = ["-count_packets"]
    options += ["-select_streams", stream.index]
    options += ["-show_entries", "stream=nb_read_packets"]
    return try runProbe(file, options: options).first?.number("nb_read_packets")
  }

  private func runProbe(_ file: String, options: [String]) throws -> [Section] {
    guard Files.kind(of: file) == .file else {
      throw Problem(
        "there is no file \(file.quoted)", fix: "Check the path; only local files are read.")
    }
    let besideFFmpeg = Machine.findProgram("\(path.folder)/ffprobe")
    guard let ffprobe = besideFFmpeg ?? Machine.findProgram("ffprobe") else {
      throw Problem(
        "\(file.quoted) needs ffprobe, which is neither beside ffmpeg nor in PATH",
        fix: "It comes with ffmpeg (apt install ffmpeg).")
    }
    let arguments = ["-v", "error"] + Self.localInputOnly + options + [Self.url(ofFile: file)]
    let ending = try Subprocess(ffprobe, arguments, outputLimit: 1 << 20).finish()
    guard ending.status == 0 else {
      throw Problem(
        "\(file.quoted) is not a video or sound file that ffmpeg reads: \(ending.lastWords)",
        fix: "Check that it plays.")
    }
    // Matroska's reader says this and goes on, and the last frame would stand for the rest.
    guard !ending.errors.mentions("ended prematurely") else {
      throw Problem(
        "\(file.quoted) is cut short",
        fix: "Copy it again, or keep what is there: ffmpeg -i IN -c copy OUT.mkv.")
    }
    return Section.all(in: ending.outputText)
  }
}

/// The `key=value` lines that ffprobe prints for a stream, or for the file as a whole.
private struct Section {
  let isStream: Bool
  var values: [String: String] = [:]

  static func all(in text: String) -> [Section] {
    var sections: [Section] = []
    for line in text.split(whereSeparator: \.isNewline) {
      if line == "[STREAM]" || line == "[FORMAT]" {
        sections.append(Section(isStream: line == "[STREAM]"))
      }
      let parts = line.split(separator: "=", maxSplits: 1).map(String.init)
      guard parts.count == 2, parts[1] != "N/A", let last = sections.indices.last else { continue }
      sections[last].values[parts[0]] = parts[1]
    }
    return sections
  }

  subscript(key: String) -> String? { values[key] }

  func number(_ key: String) -> Double? { values[key].flatMap { Double(decimal: $0) } }

  /// Reads `30000/1001` or `4:3`. A zero in it means unknown.
  func ratio(_ key: String) -> Fraction? {
    guard let text = values[key] else { return nil }
    let terms = text.split { $0 == "/" || $0 == ":" }.compactMap { Int($0) }
    guard terms.count == 2, terms[0] > 0, terms[1] > 0 else { return nil }
    return Fraction(terms[0], over: terms[1])
  }

  /// Reads hours:minutes:seconds, as seconds.
  func clockTime(_ key: String) -> Double? {
    values[key]?.split(separator: ":").reduce(0) { total, part in
      total * 60 + (Double(decimal: part) ?? 0)
    }
  }
}
