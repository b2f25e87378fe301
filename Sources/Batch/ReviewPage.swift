import Media
import Platform
import Raster
import Support

/// A static page that plays each result beside its text. It has no script, and its policy would allow none.
package struct ReviewPage {
  private static let style = """
    :root { color-scheme: dark; font: 15px/1.45 system-ui, sans-serif; background: #14161b; color: #e6e8ee }
    body { max-width: 1500px; margin: 2rem auto; padding: 0 1.5rem }
    h1 { margin: 0; font-size: 1.4rem } h2 { margin: 0; font-size: .85rem; color: #9aa1b2 } a { color: #9db4ff }
    section { display: grid; grid-template-columns: minmax(14rem, 1fr) 4fr; gap: 1.5rem; padding: 1.25rem 0; border-top: 1px solid #2a2e38 }
    .text { margin: .3rem 0; font-size: 1.1rem } p { white-space: pre-wrap; overflow-wrap: anywhere }
    .warning, .error { margin: .5rem 0; padding-left: .6rem; border-left: 3px solid; font-size: .85rem; color: #ffc857 }
    .error { color: #ff8080 } .assets { display: flex; flex-wrap: wrap; gap: 1rem; align-items: start }
    figure { margin: 0 } figcaption { font-size: .75rem; color: #9aa1b2 }
    img, video { display: block; max-width: 100%; background: repeating-conic-gradient(#555 0 25%, #666 0 50%) 0 0 / 16px 16px }
    body:has(#flagged:checked) section:not(:has(.warning, .error)) { display: none }
    @media (max-width: 700px) { section { grid-template-columns: 1fr } }
    """

  private let folder: [Substring]

  /// `path` is where the page will be. Its links are relative to that.
  package init(at path: String) { folder = Files.resolved(path).folder.split(separator: "/") }

  package func html(title: String, summary: String, rows: [RowResult]) -> String {
    """
    <!doctype html>
    <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <meta http-equiv="Content-Security-Policy" content="script-src 'none'; object-src 'none'">
    <title>\(Self.escaped(title))</title>
    <style>\n\(Self.style)\n</style>
    <h1>\(Self.escaped(title))</h1>
    <p>\(Self.escaped(summary)) · <label><input type="checkbox" id="flagged"> Only rows with warnings or errors</label></p>
    \(rows.map(section).joined(separator: "\n"))
    </html>

    """
  }

  private func section(_ row: RowResult) -> String {
    func paragraphs(_ kind: String, _ texts: [String]) -> String {
      texts.map { #"<p class="\#(kind)" dir="auto">\#(Self.escaped($0))</p>"# }.joined()
    }
    let words =
      paragraphs("text", row.variants.map(\.text).filter { !$0.isEmpty }.uniqued())
      + paragraphs("error", row.summaries(\.errors))
      + paragraphs("warning", row.summaries(\.warnings))
    return
      #"<section id="row-\#(row.number)"><div><h2>Row \#(row.number) · \#(row.status)</h2>\#(words)</div><div class="assets">\#(row.assets.map(figure).joined())</div></section>"#
  }

  private func figure(_ asset: RowResult.Asset) -> String {
    let (output, canvas, link) = (
      asset.report.output, asset.report.canvas.rect, link(to: asset.preview)
    )
    let size = #"width="\#(Int(canvas.width * min(220 / canvas.height, 600 / canvas.width, 1)))""#
    let player =
      switch output.format.browserView {
      case .image: #"<img src="\#(link)" \#(size) alt="" loading="lazy">"#
      case .video: #"<video src="\#(link)" \#(size) autoplay loop muted playsinline></video>"#
      case .unsupported(let reason): "<p>\(Self.escaped(reason))</p>"
      }
    return
      #"<figure>\#(player)<figcaption><a href="\#(link)">\#(Self.escaped(output.path.fileName))</a><br>\#(asset.report.bytes.byteSize)</figcaption></figure>"#
  }

  private func link(to path: String) -> String {
    let target = Files.resolved(path).split(separator: "/")
    let shared = zip(folder, target).prefix { $0 == $1 }.count
    let relative = (folder.dropFirst(shared).map { _ in ".." } + target.dropFirst(shared)).joined(
      separator: "/")
    return relative.utf8.map { byte in
      let character = Character(Unicode.Scalar(byte))
      return character.isASCII
        && (character.isLetter || character.isNumber || "-._/".contains(character))
        ? String(character) : "%" + byte.padded(to: 2, radix: 16)
    }.joined()
  }

  private static func escaped(_ text: String) -> String {
    let entities: [Unicode.Scalar: String] = [
      "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;",
    ]
    return text.unicodeScalars.map { entities[$0] ?? String($0) }.joined()
  }
}
