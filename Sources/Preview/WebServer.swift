internal import CPreview
import Jobs
import Platform
import Support
import Synchronization

/// HTTP for as long as the process lives. Each connection has a thread.
final class WebServer: Sendable {
  /// A request, with nothing decoded.
  struct Received: Sendable {
    let method: String
    let path: String
    let query: String?
    let host: String?
    let knownTag: String?
    /// Nil if it is too long.
    let body: [UInt8]?

    /// Another name that leads here belongs to a site that wants to read the answers.
    var isForLoopback: Bool {
      guard let host = host?.lowercased() else { return false }
      let name =
        host.hasPrefix("[") ? host.dropFirst().prefix { $0 != "]" } : host.prefix { $0 != ":" }
      return name == "localhost" || NetworkAddress(String(name))?.isLoopback == true
    }
  }

  /// Where it listens.
  struct Station {
    var host = NetworkAddress(bytes: [127, 0, 0, 1])
    /// Nil for any that is free.
    var port: Located<Int>?
    let connections: Int
    /// Whether a POST's body is read.
    let takesBodies: Bool

    var hostInURL: String { host.isVersion6 ? "[\(host)]" : "\(host)" }
  }

  static let mostBodyBytes = 1 << 17
  private static let commonHeaders = [
    "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff",
  ]

  private let station: Station
  private let port = Atomic(0)
  private let answer: @Sendable (Received) -> Reply
  /// The requests that have not had all of their answer.
  private let inHand = Monitor(0)

  init(at station: Station, answer: @escaping @Sendable (Received) -> Reply) throws {
    self.station = station
    self.answer = answer
    let address = "\(station.hostInURL):\(station.port?.value ?? 0)"
    let result = tfx_serve(
      address, Int32(station.connections),
      { request, context in
        Unmanaged<WebServer>.fromOpaque(context).takeUnretainedValue().handle(request)
      },
      Unmanaged.passRetained(self).toOpaque())
    guard result != tfx_server_lacks_library else {
      throw Problem(
        "a server needs CivetWeb, which is not there", remedy: .installPackage("libcivetweb1"))
    }
    guard result > 0 else {
      throw Problem(
        "cannot listen on \(address)",
        fix: "The port may be in use. Choose another, or leave it out.",
        at: station.port?.place)
    }
    port.store(Int(result), ordering: .sequentiallyConsistent)
  }

  var url: String { "http://\(station.hostInURL):\(port.load(ordering: .sequentiallyConsistent))/" }

  func waitUntilIdle(seconds: Int) { _ = inHand.wait(milliseconds: seconds * 1000) { $0 == 0 } }

  private func handle(_ raw: TfxRequest) {
    inHand.update { $0 += 1 }
    defer { inHand.update { $0 -= 1 } }
    let received = Received(
      method: String(cString: raw.method), path: String(cString: raw.path),
      query: raw.query.map { String(cString: $0) }, host: raw.host.map { String(cString: $0) },
      knownTag: raw.known_tag.map { String(cString: $0) },
      body: station.takesBodies ? Self.body(of: raw) : [])
    // The library's threads have small stacks.
    let result = Mutex(Reply.refusal(.unavailable, "cannot start a thread"))
    try? Thread { [answer] in
      let reply = answer(received)
      result.withLock { $0 = reply }
    }.join()
    send(result.withLock { $0 }, to: raw, withBody: received.method != "HEAD")
  }

  private func send(_ reply: Reply, to raw: TfxRequest, withBody: Bool) {
    var headers = Self.commonHeaders.merging(reply.headers) { _, own in own }
    headers["Content-Type"] = reply.type
    headers["Content-Length"] = "\(reply.body.count)"
    let texts = headers.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value] }
    let length = withBody && reply.status != .notModified ? reply.body.count : 0
    Array((texts.joined(separator: "\0") + "\0").utf8CString).withUnsafeBufferPointer { strings in
      let starts = [0] + strings.indices.filter { strings[$0] == 0 }.map { $0 + 1 }
      let pointers = starts.prefix(texts.count).map { strings.baseAddress?.advanced(by: $0) }
      tfx_respond(raw, reply.status.rawValue, pointers + [nil], reply.body, length)
    }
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
}
