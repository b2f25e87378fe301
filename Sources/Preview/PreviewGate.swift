internal import CPreview
import Jobs
import Support

/// What the preview's page has asked for, once its token and its host name have been checked.
struct WebRequest: Sendable {
  let isPost: Bool
  /// What follows the token in its path.
  let name: String
  let query: [String: String]
  let body: [UInt8]

  subscript(parameter: String) -> String? { query[parameter] }

  func integer(_ parameter: String) -> Int? { query[parameter].flatMap { Int32($0) }.map(Int.init) }
}

/// Lets only those into a preview who know a random token.
struct PreviewGate: Sendable {
  private static let policy =
    "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"

  let token = (0..<2).map { _ in Digest(.random(in: 0...UInt64.max)).hexadecimal }.joined()
  let answer: @Sendable (WebRequest) -> Reply

  func reply(to received: WebServer.Received) -> Reply {
    let path = received.path.utf8
    let prefix = "/\(token)/".utf8
    // Every byte is compared, so the time that it takes tells nothing.
    guard received.isForLoopback, path.count >= prefix.count,
      zip(path, prefix).reduce(0, { $0 | ($1.0 ^ $1.1) }) == 0
    else { return .refusal(.forbidden, "Use the address that textfx has printed.") }
    guard let body = received.body else {
      let limit = WebServer.mostBodyBytes.grouped
      return .refusal(.tooLarge, "the values are too long; the limit is \(limit) bytes")
    }
    let request = WebRequest(
      isPost: received.method == "POST",
      name: String(decoding: path.dropFirst(prefix.count), as: UTF8.self),
      query: Self.parameters(in: received.query ?? ""), body: body)
    var reply = answer(request)
    reply.headers["Content-Security-Policy"] = Self.policy
    return reply
  }

  /// The page sends only numbers in a query, so nothing needs decoding.
  private static func parameters(in query: String) -> [String: String] {
    let pairs = query.split(separator: "&").map { $0.split(separator: "=") }.filter {
      $0.count == 2
    }
    return Dictionary(pairs.map { (String($0[0]), String($0[1])) }) { first, _ in first }
  }
}

extension Reply {
  /// One of the page's own files, which are inside the binary.
  static func pageFile(named name: String) -> Reply? {
    let types = ["html": "text/html", "css": "text/css", "js": "text/javascript"]
    guard let contents = tfx_page_file(name), let type = types[name.fileExtension] else {
      return nil
    }
    return text(String(cString: contents), as: type)
  }
}
