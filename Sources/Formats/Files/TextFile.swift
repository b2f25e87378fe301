internal import CICU
import Platform
import Support

/// Reads text files as editors save them: in any encoding, with or without a byte order mark, and
/// with any line ends.
package enum TextFile {
  /// What `tfx_decode` answers in place of a length if ICU does not know the encoding.
  private static let unknownEncoding: Int32 = -1

  /// What messages call the file at `path`.
  package static func name(ofPath path: String) -> String {
    path == "-" ? "standard input" : path
  }

  /// The whole text, with LF for each line end.
  package static func read(
    _ path: String, limit: Int = Limits.fileBytes, warnings: Warnings
  ) throws -> String {
    try decode(Files.read(path, limit: limit), name: path, warnings: warnings)
  }

  /// The text of a file that is to be parsed, and so may stand in a code fence.
  package static func source(
    _ bytes: [UInt8], name: String, encoding: TextEncoding? = nil, warnings: Warnings
  ) throws -> SourceText {
    let text = try decode(bytes, name: name, encoding: encoding, warnings: warnings)
    return SourceText(name: name, text: unfenced(text), isFile: name != Self.name(ofPath: "-"))
  }

  /// The whole text, with LF for each line end. Without `encoding`, it is detected.
  package static func decode(
    _ bytes: [UInt8], name: String, encoding: TextEncoding? = nil, warnings: Warnings
  ) throws -> String {
    let chosen = encoding ?? TextEncoding(name: TextEncoding.detectedName(of: bytes))
    let isDetected = encoding == nil
    guard let text = try convert(bytes, from: chosen) else {
      // A byte order that the user did not name would only puzzle them.
      let shown = isDetected ? chosen.name.prefix("UTF-16".count) : chosen.name[...]
      throw Problem(
        "\(name.quoted) is not valid \(shown.printable) text", fix: "Save it as UTF-8.")
    }
    if isDetected, chosen.name == TextEncoding.fallbackName {
      warnings.add(
        "\(name.quoted) is not UTF-8, so it is read as \(chosen.name)",
        fix: "If letters look wrong, save it as UTF-8; tables and captions also take --encoding.")
    }
    guard !text.utf8.contains(0) else {
      throw Problem("\(name.quoted) is not a text file", fix: "Save it as plain text in UTF-8.")
    }
    return text
  }

  /// Has ICU decode `bytes`. Nil if they are not valid in the encoding.
  private static func convert(_ bytes: [UInt8], from encoding: TextEncoding) throws -> String? {
    // Room for the worst case. It is not filled first, so only the part in use takes memory.
    let units = UnsafeMutableBufferPointer<UInt16>.allocate(capacity: 2 * bytes.count + 1)
    defer { units.deallocate() }
    let count = tfx_decode(
      encoding.name, bytes, Int32(bytes.count), units.baseAddress, Int32(units.count))
    guard count != unknownEncoding, !encoding.name.isEmpty else {
      throw Problem(
        "unknown encoding \(encoding.name.quoted)",
        fix: "Use a name such as utf-8, windows-1251 or shift_jis.", at: encoding.place)
    }
    guard count >= 0 else { return nil }
    return normalized(UnsafeBufferPointer(rebasing: units[..<Int(count)]))
  }

  /// The text without its byte order mark, and with LF in place of CR and of CR LF.
  private static func normalized(_ units: UnsafeBufferPointer<UInt16>) -> String {
    let hasMark = units.first.flatMap { Unicode.Scalar($0) } == .byteOrderMark
    let text = units.dropFirst(hasMark ? 1 : 0)
    // A unit of UTF-16 is at most three bytes of UTF-8.
    return String(unsafeUninitializedCapacity: 3 * text.count) { output in
      var count = 0
      var followsReturn = false
      _ = transcode(
        text.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: false
      ) { byte in
        let completesLineEnd = followsReturn && byte == .lineFeed
        followsReturn = byte == .carriageReturn
        if completesLineEnd { return }
        output[count] = followsReturn ? .lineFeed : byte
        count += 1
      }
      return count
    }
  }

  /// What is inside the Markdown code fence, if the whole text is one, as when it was copied from
  /// a chat. Lines keep their numbers.
  private static func unfenced(_ text: String) -> String {
    let fence = "```"
    let fenced = text.drop(while: \.isWhitespace)
    guard fenced.hasPrefix(fence),
      let openingEnd = fenced.firstIndex(of: "\n"),
      let lastSign = fenced.lastIndex(where: { !$0.isWhitespace }),
      let bodyEnd = fenced[..<lastSign].lastIndex(of: "\n")
    else { return text }

    let closing = fenced[bodyEnd...lastSign].drop(while: \.isWhitespace)
    guard closing.hasPrefix(fence), closing.allSatisfy({ $0 == "`" }) else { return text }
    let linesAbove = text[..<fenced.startIndex].count { $0 == "\n" }
    return String(repeating: "\n", count: linesAbove) + fenced[openingEnd...bodyEnd]
  }
}
