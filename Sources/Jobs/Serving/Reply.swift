import Document
import Syntax

/// An answer to a web request.
package struct Reply: Sendable {
  /// The codes of RFC 9110 that are used.
  package enum Status: Int32, Sendable {
    case ok = 200
    case notModified = 304
    case badRequest = 400
    case forbidden = 403
    case notFound = 404
    case wrongMethod = 405
    case gone = 410
    case tooLarge = 413
    case failed = 500
    case unavailable = 503
  }

  package var status = Status.ok
  package let type: String
  package var body: [UInt8]
  package var headers = ["Cache-Control": "no-store"]

  package init(type: String, body: [UInt8]) {
    self.type = type
    self.body = body
  }

  package static func text(_ text: String, as type: String) -> Reply {
    Reply(type: "\(type); charset=utf-8", body: Array(text.utf8))
  }

  package static func refusal(_ status: Status, _ reason: String) -> Reply {
    var reply = text(reason, as: "text/plain")
    reply.status = status
    return reply
  }

  /// The findings as JSON, without their places and without any path but those among the request's
  /// `values`. `hasPlus` says that its query has a +, which may have been meant as one.
  static func refusal(of findings: [Finding], for values: [String], hasPlus: Bool) -> Reply {
    let entries = findings.map { finding -> JSON in
      let cause = finding.problem.cause.withoutPaths(besides: values)
      var fix = finding.problem.advice?.withoutPaths(besides: values).replacing("'#", with: "'%23")
      if hasPlus, cause.contains("is not a date") {
        fix = "Write it like 2026-12-24T18:00%2B01:00, since a + in an address is a space."
      }
      return [
        "code": .string(finding.code.rawValue), "severity": .string(finding.severity.rawValue),
        "message": .string(cause), "fix": fix.map(JSON.string) ?? .null,
        "layer": finding.problem.details.layer?.id.map(JSON.string) ?? .null,
      ]
    }
    var reply = text(JSON.object([("findings", .array(entries))]).written(), as: "application/json")
    reply.status = .badRequest
    return reply
  }
}

extension String {
  /// Quoted paths go whole, since they may hold spaces.
  fileprivate func withoutPaths(besides known: [String]) -> String {
    func hidden(_ part: Substring) -> Substring {
      let ending = String(part.prefix { !",;:)".contains($0) }).fileExtension
      let isPath = part.contains("/") || Option.fileEndings.contains(ending)
      return isPath && !known.contains(String(part)) ? "…" : part
    }
    let parts = withoutSecrets.split(separator: "'", omittingEmptySubsequences: false)
    let outsideQuotes = parts.enumerated().map { index, part in
      let words = part.split(separator: " ", omittingEmptySubsequences: false)
      return index % 2 == 1 ? String(hidden(part)) : words.map(hidden).joined(separator: " ")
    }
    return outsideQuotes.joined(separator: "'")
  }
}
