import Formats
import Glibc
import Media
import Platform
import Support
import Testing

let projectRoot = #filePath.folder.folder.folder.folder

let testedFolder = "\(projectRoot)/.build/release"

func readText(_ path: String) throws -> String {
  String(decoding: try Files.read(path), as: UTF8.self)
}

/// A temporary folder in which shell commands run, with the release binary as `textfx`.
final class Workspace: Sendable {
  let path: String
  /// ffmpeg 5.1 renamed this option.
  static let timingOption =
    "$(ffmpeg -hide_banner -h full | grep -c -e ^-fps_mode >/dev/null && echo -fps_mode || echo -vsync)"

  init() throws {
    var template = Array("/tmp/textfx-test-XXXXXX".utf8CString)
    path = String(cString: try #require(mkdtemp(&template).map { strdup($0) } ?? nil))
  }

  deinit { _ = try? Subprocess("/bin/rm", ["-rf", path]).finish() }

  @discardableResult
  func run(_ script: String) throws -> Subprocess.Ending {
    try #require(Files.isProgram("\(testedFolder)/textfx"), "Run the tests with scripts/test.")
    let setting =
      #"cd "$1" && PATH="$2:$PATH" && unset TEXTFX_PRESETS TEXTFX_FFMPEG && set -o pipefail"#
    return try Subprocess(
      "/bin/bash", ["-c", "\(setting)\n\(script)", "test", path, testedFolder], outputLimit: .max
    )
    .finish()
  }

  /// The output of a script that must succeed.
  @discardableResult
  func bytes(_ script: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> [UInt8]
  {
    let ending = try run("set -e\n\(script)")
    try #require(ending.status == 0, "\(script)\n\(ending.errors)", sourceLocation: sourceLocation)
    return ending.output
  }

  @discardableResult
  func text(_ script: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> String {
    String(decoding: try bytes(script, sourceLocation: sourceLocation), as: UTF8.self).trimmed
  }

  @discardableResult
  func write(_ name: String, _ contents: some Collection<UInt8>) throws -> String {
    Files.remove("\(path)/\(name)")
    try Array(contents).withUnsafeBytes {
      try Files.write($0, to: "\(path)/\(name)", knownAs: name)
    }
    return "\(path)/\(name)"
  }

  @discardableResult
  func write(_ name: String, _ text: String) throws -> String { try write(name, text.utf8) }

  func names(in folder: String = "") -> [String] { Files.names(in: "\(path)/\(folder)") }

  /// Decoded by libpng.
  func image(_ name: String) throws -> Image {
    Image(try PictureReader.decode(png: Files.read("\(path)/\(name)"), name: name))
  }

  /// Decoded by ffmpeg, with straight alpha.
  func frames(of name: String, width: Int, height: Int, decoder: String = "") throws -> [Image] {
    let raw = try bytes(
      "ffmpeg -v error \(decoder) -i \(name) \(Self.timingOption) passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -"
    )
    return Image.split(raw, width: width, height: height)
  }
}

extension JSON {
  init(text: String) throws { try self.init(parsing: SourceText(name: "test", text: text)) }

  var list: [JSON] { if case .array(let elements) = value { elements } else { [] } }
  var double: Double? { if case .number(let number) = value { number } else { nil } }
}

/// The problem that `body` throws, in words, or "" if it throws none.
func problem(of body: () throws -> Any) -> String {
  do {
    _ = try body()
    return ""
  } catch {
    return "\(Problem(error).inFlagTerms)"
  }
}
