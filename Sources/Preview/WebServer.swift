internal import CPreview
import Platform
import Support
import Synchronization

/// Serves on loopback, to those who know a random token, for as long as the process lives.
final class WebServer: Sendable {
  private static let mostBodyBytes = 1 << 17
  private static let commonHeaders = [
    "Cache-Control", "no-store", "Referrer-Policy", "no-referrer", "X-Content-Type-Options",
    "nosniff",
    "Content-Security-Policy",
    "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
  ]

  private let token = (0..<2).map { _ in Digest(.random(in: 0...UInt64.max)).hexadecimal }.joined()
  private let port = Atomic(0)
  private let answer: @Sendable (WebRequest) -> WebResponse

  /// Without a port, any free one is taken.
  init(port wanted: Int?, at place: Place?, answer: @escaping @Sendable (WebRequest) -> WebResponse)
    throws
  {
    self.answer = answer
    let result = tfx_serve(
      Int32(wanted ?? 0),
      { request, context in
        Unmanaged<WebServer>.fromOpaque(context).takeUnretainedValue().handle(request)
      },
      Unmanaged.passRetained(self).toOpaque())
    guard result != tfx_server_lacks_library else {
      throw Problem(
        "a preview needs the library CivetWeb", fix: "Install it (apt install libcivetweb1).")
    }
    guard result > 0 else {
      throw Problem(
        "cannot listen on port \(wanted ?? 0)",
        fix: "It may be in use. Choose another, or leave this out.",
        at: place)
    }
    port.store(Int(result), ordering: .sequentiallyConsistent)
  }

  var url: String { "http://127.0.0.1:\(port.load(ordering: .sequentiallyConsistent))/\(token)/" }

  private func handle(_ raw: TfxRequest) {
    let response = response(to: raw)
    let headers =
      Self.commonHeaders + [
        "Content-Type", response.type, "Content-Length", "\(response.body.count)",
      ]
    let joined = Array((headers.joined(separator: "\0") + "\0").utf8CString)
    joined.withUnsafeBufferPointer { strings in
      let starts = [0] + strings.indices.filter { strings[$0] == 0 }.map { $0 + 1 }
      let pointers = starts.prefix(headers.count).map { strings.baseAddress?.advanced(by: $0) }
      tfx_respond(
        raw, response.status.rawValue, pointers + [nil], response.body, response.body.count)
    }
  }

  private func response(to raw: TfxRequest) -> WebResponse {
    // Another name that leads here belongs to a site that wants to read the answers.
    let hostName = raw.host.map { String(cString: $0).prefix { $0 != ":" }.lowercased() }
    guard hostName == "127.0.0.1" || hostName == "localhost" else {
      return .refusal(.forbidden, "Use the address that textfx has printed.")
    }
    let path = String(cString: raw.path).utf8
    let prefix = "/\(token)/".utf8
    // Every byte is compared, so the time that it takes tells nothing.
    guard path.count >= prefix.count, zip(path, prefix).reduce(0, { $0 | ($1.0 ^ $1.1) }) == 0
    else {
      return .refusal(.forbidden, "Use the address that textfx has printed.")
    }
    guard let body = Self.body(of: raw) else {
      return .refusal(
        .tooLarge, "the values are too long; the limit is \(Self.mostBodyBytes.grouped) bytes")
    }
    let request = WebRequest(
      isPost: String(cString: raw.method) == "POST",
      name: String(decoding: path.dropFirst(prefix.count), as: UTF8.self),
      query: Self.parameters(in: raw.query.map { String(cString: $0) } ?? ""), body: body)

    // The library's threads have small stacks.
    let result = Mutex(WebResponse.refusal(.failed, "cannot start a thread"))
    try? Thread { [answer] in
      let response = answer(request)
      result.withLock { $0 = response }
    }.join()
    return result.withLock { $0 }
  }

  /// Nil if it is too long.
  private static func body(of raw: TfxRequest) -> [UInt8]? {
    var body: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 4096)
    while body.count <= mostBodyBytes {
      let count = tfx_read_body(raw, &chunk, chunk.count)
      if count == 0 { return body }
      body += chunk.prefix(Int(count))
    }
    return nil
  }

  /// The page sends only numbers in a query, so nothing needs decoding.
  private static func parameters(in query: String) -> [String: String] {
    let pairs = query.split(separator: "&").map { $0.split(separator: "=") }.filter {
      $0.count == 2
    }
    return Dictionary(pairs.map { (String($0[0]), String($0[1])) }) { first, _ in first }
  }
}
