import Document
import Jobs
import Platform
import Support
import Templates

/// `textfx serve`: a `PictureService` behind a queue.
package final class PictureServer: Sendable {
  /// Who is rendering and who waits. Tickets are served in order.
  private struct Queue {
    var nextTicket = 0
    var finishedCount = 0
    var isClosed = false
  }

  private static let connections = 512
  private static let waitingForEachJob = 32
  private static let closingSeconds = 30
  private static let policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

  private let service: PictureService
  private let jobs: Int
  private let queue = Monitor(Queue())
  private let log: @Sendable (String) -> Void

  /// Serves until a signal comes, and then finishes the requests in hand. `announce` gets the URL and
  /// the scenes' names, and `log` a line for each request that fails.
  package static func run(
    flags: Flags, announce: (String, [String]) throws -> Void,
    log: @escaping @Sendable (String) -> Void
  ) throws {
    let key = try SigningKey.ofEnvironment()
    var station = WebServer.Station(connections: connections, takesBodies: false)
    station.host = try flags.value(of: Option.run.host) ?? station.host
    station.port = try Option.run.port.value(of: flags.all(.run.port))
    guard station.host.isLoopback || key != nil else {
      throw Problem(
        "anyone who reaches \(station.host) could have any text rendered under your name",
        fix:
          "Set \(SigningKey.variable) to at least \(SigningKey.leastBytes) bytes, and sign the addresses.",
        at: flags[.run.host]?.place)
    }
    let own = try PictureServer(PictureService(flags: flags, key: key), jobs: flags.jobs, log: log)
    Interruption.holdForWaiting()
    let server = try WebServer(at: station, answer: own.reply)
    try announce(server.url, own.service.names)
    Interruption.wait()
    own.queue.update { $0.isClosed = true }
    server.waitUntilIdle(seconds: closingSeconds)
  }

  private init(_ service: PictureService, jobs: Int, log: @escaping @Sendable (String) -> Void) {
    self.service = service
    self.jobs = jobs
    self.log = log
  }

  @Sendable private func reply(to received: WebServer.Received) -> Reply {
    var reply = unloggedReply(to: received)
    reply.headers["Content-Security-Policy"] = Self.policy
    if let tag = reply.headers["ETag"], received.knownTag?.contains(tag) == true {
      reply.status = .notModified
    }
    // A query may hold what is private.
    if reply.status.rawValue >= 400 { log("\(reply.status.rawValue) \(received.path.quoted)") }
    return reply
  }

  private func unloggedReply(to received: WebServer.Received) -> Reply {
    guard ["GET", "HEAD"].contains(received.method) else {
      var reply = Reply.refusal(.wrongMethod, "Use GET.")
      reply.headers["Allow"] = "GET, HEAD"
      return reply
    }
    if received.path == "/healthz" {
      return queue.update { $0.isClosed } ? Self.unavailable : .text("ok", as: "text/plain")
    }
    guard service.key != nil || received.isForLoopback else {
      return .refusal(.forbidden, "Without a key, only localhost and its addresses are answered.")
    }
    do {
      // A forged address takes no place in the queue.
      let sent = received.path + (received.query.map { "?\($0)" } ?? "")
      guard let target = try service.admitted(sent) else {
        return .refusal(.forbidden, "The signature is missing or wrong.")
      }
      guard waitForTurn() else { return Self.unavailable }
      defer { queue.update { $0.finishedCount += 1 } }
      return try service.reply(to: target)
    } catch {
      log(Problem(error).inFlagTerms.summary.printable)
      return .refusal(.failed, "The server has failed. Its log says why.")
    }
  }

  /// False if the queue is full or closed.
  private func waitForTurn() -> Bool {
    let ticket: Int? = queue.update { queue in
      let present = queue.nextTicket - queue.finishedCount
      guard !queue.isClosed, present < jobs * (1 + Self.waitingForEachJob) else { return nil }
      queue.nextTicket += 1
      return queue.nextTicket - 1
    }
    guard let ticket else { return false }
    _ = queue.wait { ticket < $0.finishedCount + jobs }
    return true
  }

  private static var unavailable: Reply {
    var reply = Reply.refusal(.unavailable, "The server is busy.")
    reply.headers["Retry-After"] = "1"
    return reply
  }
}
