import Platform
import Support

/// The ffmpeg program, and the ffprobe that comes with it.
package struct FFmpeg: Sendable {
  let path: String

  /// Holds an input to one local file of a media format. A playlist could name other files, or hosts.
  static let localInputOnly = [
    "-protocol_whitelist", "file", "-format_whitelist",
    "mov,matroska,avi,mpegts,mpeg,flv,mxf,asf,ogg,gif,apng,yuv4mpegpipe,mp3,wav,flac,aac,aiff,caf",
  ]

  /// Finds it at `given`, else at `TEXTFX_FFMPEG`, else in `PATH`. `purpose` says what needs it.
  package init(given: String?, at place: Place? = nil, for purpose: String) throws {
    let variable = Machine.variable("TEXTFX_FFMPEG")
    guard let path = Machine.findProgram(given ?? variable ?? "ffmpeg") else {
      let state = (given ?? variable).map {
        Files.kind(of: $0) == nil ? "is not at \($0.quoted)" : "cannot be run as \($0.quoted)"
      }
      throw Problem(
        "\(purpose) needs ffmpeg, which \(state ?? "is not in PATH")",
        remedy: .installFFmpeg,
        at: given == nil && variable != nil ? .named("TEXTFX_FFMPEG") : place)
    }
    self.path = path
  }

  func start(_ arguments: [String], outputLimit: Int? = 1 << 16) throws -> Subprocess {
    try Subprocess(
      path, ["-hide_banner", "-nostdin", "-nostats", "-loglevel", "error", "-xerror"] + arguments,
      outputLimit: outputLimit)
  }

  /// Refuses an output whose encoder this ffmpeg was built without, and an ffmpeg that the system cannot start.
  package func requireEncoder(for output: Output, withSound: Bool) throws {
    let listing = try Interruption.deferred {
      try Subprocess(path, ["-hide_banner", "-encoders"], outputLimit: 1 << 20).finish()
    }
    try Interruption.check()
    guard listing.hasStarted else {
      throw Problem(
        "\(path.quoted) does not work: \(listing.lastWords)", remedy: .reinstallFFmpeg)
    }
    let names = String(decoding: listing.output, as: UTF8.self).split(
      whereSeparator: \.isWhitespace)
    let needed = [output.encoders?.video, withSound ? output.encoders?.sound : nil].compactMap {
      $0
    }
    guard names.contains("Encoders:"),
      let lacking = needed.first(where: { !names.contains($0[...]) })
    else { return }
    throw Problem(
      "\(output.path.quoted) needs the encoder \(lacking), which \(path.quoted) lacks",
      remedy: .useFullFFmpeg, at: output.place)
  }

  /// The options that pass each frame on at its own time. Their name changed in ffmpeg 5.1, and a build from git has no number.
  func keepingFrameTimes() throws -> [String] {
    let words = String(decoding: try Subprocess(path, ["-version"]).finish().output, as: UTF8.self)
      .split(
        separator: " ")
    let numbers = (words.dropFirst(2).first ?? "").drop { $0 == "n" }.split { !$0.isNumber }
      .compactMap { Int($0) }
    return [
      numbers.count >= 2 && (numbers[0], numbers[1]) < (5, 1) ? "-vsync" : "-fps_mode",
      "passthrough",
      "-enc_time_base:v", "1/90000",
    ]
  }

  /// The `entries` of each stream of a file, and last those of the file as a whole.
  func probe(_ file: String, entries: String, options: [String] = []) throws -> [[String: String]] {
    guard Files.kind(of: file) == .file else {
      throw Problem(
        "there is no file \(file.quoted)", fix: "Check the path; only local files are read.")
    }
    guard
      let ffprobe = Machine.findProgram("\(path.folder)/ffprobe") ?? Machine.findProgram("ffprobe")
    else {
      throw Problem(
        "\(file.quoted) needs ffprobe, which is neither beside ffmpeg nor in PATH",
        fix: "It comes with ffmpeg (apt install ffmpeg).")
    }
    let ending = try Subprocess(
      ffprobe,
      ["-v", "error"] + Self.localInputOnly + options + ["-show_entries", entries, "file:\(file)"],
      outputLimit: 1 << 20
    ).finish()
    guard ending.status == 0 else {
      throw Problem(
        "\(file.quoted) is not a video or sound file that ffmpeg reads: \(ending.lastWords)",
        fix: "Check that it plays.")
    }
    // Matroska's reader says this and goes on, and the last frame would stand for the rest of the clip.
    guard ending.errors.firstRange(of: "ended prematurely") == nil else {
      throw Problem(
        "\(file.quoted) is cut short",
        fix: "Copy it again, or keep what is there: ffmpeg -i IN -c copy OUT.mkv.")
    }
    var sections: [[String: String]] = []
    for line in String(decoding: ending.output, as: UTF8.self).split(whereSeparator: \.isNewline) {
      let parts = line.split(separator: "=", maxSplits: 1).map(String.init)
      if line == "[STREAM]" || line == "[FORMAT]" { sections.append([:]) }
      if parts.count == 2, !sections.isEmpty, parts[1] != "N/A" {
        sections[sections.count - 1][parts[0]] = parts[1]
      }
    }
    return sections
  }
}

extension Subprocess.Ending {
  /// The loader and the shell have these exit codes for a program that lacks a library or cannot be run.
  var hasStarted: Bool { status != 126 && status != 127 }

  /// The last few lines of the program's messages, without the "[demuxer @ address]" that they open with.
  var lastWords: String {
    let lines = errors.split(whereSeparator: \.isNewline).map { line in
      (line.hasPrefix("[")
        ? line.firstRange(of: "] ").map { line[$0.upperBound...] } ?? line : line).trimmed
    }
    let words = lines.filter { !$0.isEmpty }.uniqued().suffix(3).map {
      String($0.suffix(300)).printable
    }.joined(
      separator: "; ")
    return (hasStarted ? "" : "ffmpeg cannot start: ")
      + (words.isEmpty ? "it gave no reason" : words)
  }
}
