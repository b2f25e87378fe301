internal import CMarkdown
import Support

/// Turns Markdown into markup: bold, italic, struck and code spans stay, and links are their text.
///
/// Any text is sound Markdown, and nothing in it can become another kind of span.
final class MarkdownText {
  /// The style that code spans have.
  static let codeStyle = "code"

  private var markup: [UInt8] = []
  /// A block has ended, so further text starts a line.
  private var owesBreak = false
  /// Spans past the limit of markup are plain.
  private var depth = 0

  static func markup(of markdown: String) -> String {
    var parser = MD_PARSER()
    parser.flags = UInt32(
      MD_FLAG_NOHTMLBLOCKS | MD_FLAG_NOHTMLSPANS | MD_FLAG_NOINDENTEDCODEBLOCKS
        | MD_FLAG_STRIKETHROUGH)
    parser.enter_block = { _, _, writer in MarkdownText.run(on: writer) { $0.endLine() } }
    parser.leave_block = { _, _, writer in MarkdownText.run(on: writer) { $0.endLine() } }
    parser.enter_span = { span, _, writer in MarkdownText.run(on: writer) { $0.open(span) } }
    parser.leave_span = { span, _, writer in MarkdownText.run(on: writer) { $0.close(span) } }
    parser.text = { kind, start, count, writer in
      let bytes = UnsafeRawBufferPointer(start: start, count: Int(count))
      return MarkdownText.run(on: writer) { $0.add(String(decoding: bytes, as: UTF8.self), kind) }
    }

    let writer = MarkdownText()
    md_parse(
      markdown, MD_SIZE(markdown.utf8.count), &parser, Unmanaged.passUnretained(writer).toOpaque())
    return String(decoding: writer.markup, as: UTF8.self)
  }

  /// Returns what tells the parser to go on.
  private static func run(on writer: UnsafeMutableRawPointer?, _ step: (MarkdownText) -> Void)
    -> Int32
  {
    if let writer { step(Unmanaged<MarkdownText>.fromOpaque(writer).takeUnretainedValue()) }
    return 0
  }

  private static func attribute(of span: MD_SPANTYPE) -> String? {
    switch span {
    case MD_SPAN_STRONG: "weight=bolder"
    case MD_SPAN_EM: "italic"
    case MD_SPAN_DEL: "strike=text"
    case MD_SPAN_CODE: ".\(codeStyle)"
    default: nil
    }
  }

  private func endLine() { owesBreak = !markup.isEmpty }

  private func open(_ span: MD_SPANTYPE) {
    guard Self.attribute(of: span) != nil else { return }
    depth += 1
    if depth <= Limits.nesting / 2 { write("[") }
  }

  private func close(_ span: MD_SPANTYPE) {
    guard let attribute = Self.attribute(of: span) else { return }
    if depth <= Limits.nesting / 2 { write("]{\(attribute)}") }
    depth -= 1
  }

  private func add(_ text: String, _ kind: MD_TEXTTYPE) {
    switch kind {
    case MD_TEXT_SOFTBR: write(" ")
    case MD_TEXT_ENTITY: writeLiteral(HTMLText.text(of: text))
    default: writeLiteral(text)
    }
  }

  private func writeLiteral(_ text: String) {
    write("")
    for byte in text.utf8 {
      if #"\*[]{}"#.utf8.contains(byte) { markup.append(UInt8(ascii: "\\")) }
      markup.append(byte)
    }
  }

  private func write(_ text: String) {
    if owesBreak { markup.append(.lineFeed) }
    owesBreak = false
    markup += text.utf8
  }
}
