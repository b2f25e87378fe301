import Export
import Platform
import Raster

/// A static page that plays each result beside its text. It has no script, and its policy would
/// allow none.
struct ReviewPage {
  private static let style = """
    :root { color-scheme: dark; font: 15px/1.45 system-ui, sans-serif; \
    background: #14161b; color: #e6e8ee }
    body { max-width: 1500px; margin: 2rem auto; padding: 0 1.5rem }
    h1 { margin: 0; font-size: 1.4rem } \
    h2 { margin: 0; font-size: .85rem; color: #9aa1b2 } \
    a { color: #9db4ff }
    section { display: grid; grid-template-columns: minmax(14rem, 1fr) 4fr; gap: 1.5rem; \
    padding: 1.25rem 0; border-top: 1px solid #2a2e38 }
    .text { margin: .3rem 0; font-size: 1.1rem } \
    p { white-space: pre-wrap; overflow-wrap: anywhere }
    .warning, .error, .note { margin: .5rem 0; padding-left: .6rem; border-left: 3px solid; \
    font-size: .85rem; color: #ffc857 }
    .error { color: #ff8080 } .note { color: #9aa1b2 } \
    .assets { display: flex; flex-wrap: wrap; gap: 1rem; align-items: start }
    figure { margin: 0 } ul { margin: .2rem 0; padding-left: 1rem } \
    figcaption { font-size: .75rem; color: #9aa1b2 }
    img, video { display: block; max-width: 100%; \
    background: repeating-conic-gradient(#555 0 25%, #666 0 50%) 0 0 / 16px 16px }
    body:has(#flagged:checked) section:not(:has(.warning, .error)) { display: none }
    @media (max-width: 700px) { section { grid-template-columns: 1fr } }
    """

  /// A larger result is shown shrunk to this, in CSS pixels.
  private static let widestPreview = 600.0
  private static let tallestPreview = 220.0

  private let folder: String

  private let standIns: ReviewStandIns

  /// `path` is where the page will be. Its links are relative to that.
  init(at path: String, standIns: ReviewStandIns) {
    self.standIns = standIns
    folder = Files.resolved(path).folder
  }

  static func size(showing canvas: PixelRect) -> PixelRect {
    let whole = canvas.rect
    let scale = min(tallestPreview / whole.height, widestPreview / whole.width, 1)
    return PixelRect(
      maxX: max(Int(whole.width * scale), 1), maxY: max(Int(whole.height * scale), 1))
  }

  /// `warnings` are those of the whole run.
  func html(title: String, summary: String, warnings: [String], rows: [RowResult]) -> String {
    """
    <!doctype html>
    <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <meta http-equiv="Content-Security-Policy" content="script-src 'none'; object-src 'none'">
    <title>\(title.markupEscaped)</title>
    <style>
    \(Self.style)
    </style>
    <h1>\(title.markupEscaped)</h1>
    <p>\(summary.markupEscaped) · \
    <label><input type="checkbox" id="flagged"> Only rows with warnings or errors</label></p>
    \(paragraphs(warnings, class: "warning"))
    \(rows.map(section).joined(separator: "\n"))
    </html>

    """
  }

  private func section(for row: RowResult) -> String {
    let texts = row.variants.map(\.text).filter { !$0.isEmpty }.uniqued()
    var words = paragraphs(texts, class: "text")
    words += paragraphs(row.summaries(\.errors), class: "error")
    words += paragraphs(row.summaries(\.allWarnings), class: "warning")
    words += paragraphs(row.summaries(\.notes), class: "note")
    let figures = row.assets.map(figure).joined()
    return """
      <section id="row-\(row.number)">\
      <div><h2>Row \(row.number) · \(row.status)</h2>\(words)</div>\
      <div class="assets">\(figures)</div>\
      </section>
      """
  }

  private func paragraphs(_ texts: [String], class name: String) -> String {
    texts.map { #"<p class="\#(name)" dir="auto">\#($0.markupEscaped)</p>"# }.joined()
  }

  private func figure(for asset: RowResult.Asset) -> String {
    let report = asset.report
    let link = link(to: asset.preview)
    let name = report.output.path.fileName.markupEscaped
    return """
      <figure>\(player(for: report, link: link))\
      <figcaption><a href="\(link)">\(name)</a><br>\(report.bytes.byteSize)\
      \(rules(of: report))</figcaption>\
      </figure>
      """
  }

  private func rules(of report: OutputReport) -> String {
    guard let channel = report.output.rules?.name else { return "" }
    let items = report.verdicts.map { "<li>\($0.summary.markupEscaped)</li>" }.joined()
    return "<details><summary>Meets \(channel.markupEscaped)</summary><ul>\(items)</ul></details>"
  }

  private func player(for report: OutputReport, link: String) -> String {
    let width = Self.size(showing: report.canvas).width
    func image(_ source: String) -> String {
      #"<img src="\#(source)" width="\#(width)" alt="" loading="lazy">"#
    }
    switch report.output.format.browserView {
    case .image: return image(link)
    case .video:
      return #"<video src="\#(link)" width="\#(width)" autoplay loop muted playsinline></video>"#
    case .packedSVG, .still:
      return standIns.urls[report.output.path].map(image) ?? "<p>The page has no room for it.</p>"
    case .unsupported(let reason): return "<p>\(reason.markupEscaped)</p>"
    }
  }

  /// The address of a file, from the page's folder.
  private func link(to path: String) -> String {
    Files.path(to: path, from: folder).percentEncoded(sparing: "-._/")
  }
}
