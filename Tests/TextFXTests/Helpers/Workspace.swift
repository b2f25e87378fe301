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
  /// ffmpeg 5.1 renamed this option.
  static let timingOption = """
    $(ffmpeg -hide_banner -h full | grep -c -e ^-fps_mode >/dev/null \
    && echo -fps_mode || echo -vsync)
    """

  /// The Python that has Playwright and ThorVG.
  static let python = "\(projectRoot)/.build/python-tools/bin/python -B"

  /// The line before every script. Its arguments are the workspace and the binary's folder.
  private static let preamble = """
    cd "$1" && PATH="$2:$PATH" && unset TEXTFX_PRESETS TEXTFX_FFMPEG TEXTFX_WHISPER \
    && set -o pipefail
    """

  let path: String

  init() throws {
    var template = Array("/tmp/textfx-test-XXXXXX".utf8CString)
    let made = template.withUnsafeMutableBufferPointer { name -> String? in
      guard let start = name.baseAddress, mkdtemp(start) != nil else { return nil }
      return String(cString: start)
    }
    path = try #require(made)
  }

  deinit { _ = try? Subprocess("/bin/rm", ["-rf", path]).finish() }

  // MARK: Scripts

  @discardableResult
  func run(_ script: String) throws -> Subprocess.Ending {
    try #require(Files.isProgram("\(testedFolder)/textfx"), "Run the tests with scripts/test.")
    let arguments = ["-c", "\(Self.preamble)\n\(script)", "test", path, testedFolder]
    return try Subprocess("/bin/bash", arguments, outputLimit: .max).finish()
  }

  /// The output of a script that must succeed.
  @discardableResult
  func bytes(
    _ script: String, sourceLocation: SourceLocation = #_sourceLocation
  ) throws -> [UInt8] {
    let ending = try run("set -e\n\(script)")
    try #require(ending.status == 0, "\(script)\n\(ending.errors)", sourceLocation: sourceLocation)
    return ending.output
  }

  /// The trimmed output of a script that must succeed.
  @discardableResult
  func text(_ script: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> String {
    let output = try bytes(script, sourceLocation: sourceLocation)
    return String(decoding: output, as: UTF8.self).trimmed
  }

  // MARK: Files

  /// Returns the file's path.
  @discardableResult
  func write(_ name: String, _ contents: some Collection<UInt8>) throws -> String {
    let file = "\(path)/\(name)"
    Files.remove(file)
    try Array(contents).withUnsafeBytes { try Files.write($0, to: file, knownAs: name) }
    return file
  }

  @discardableResult
  func write(_ name: String, _ text: String) throws -> String { try write(name, text.utf8) }

  func names(in folder: String = "") -> [String] { Files.names(in: "\(path)/\(folder)") }

  /// Decoded by libpng.
  func image(_ name: String) throws -> Image {
    let file = try PictureFile(at: "\(path)/\(name)", drawingSize: 0) { throw Problem("not a PNG") }
    return Image(try file.bitmap())
  }

  /// Decoded by ffmpeg, with straight alpha.
  func frames(of name: String, width: Int, height: Int, decoder: String = "") throws -> [Image] {
    let command = """
      ffmpeg -v error \(decoder) -i \(name) \(Self.timingOption) passthrough \
      -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -
      """
    return Image.split(try bytes(command), width: width, height: height)
  }
}

extension JSON {
  init(text: String) throws { try self.init(parsing: SourceText(name: "test", text: text)) }

  var list: [JSON] {
    guard case .array(let elements) = value else { return [] }
    return elements
  }

  var double: Double? {
    guard case .number(let number) = value else { return nil }
    return number
  }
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
