import Document
import Jobs
import Platform
import Support
import Synchronization
import Syntax
import Templates

/// Answers the preview's page: with views of a template, their frames and findings, and changes to
/// its files.
package final class PreviewServer: Sendable {
  /// What is kept between requests.
  private struct State {
    var template: PreviewedTemplate
    /// How often the files have changed.
    var generation = 0
    /// The newest last.
    var views: [PreviewView] = []
    var lastViewID = 0
  }

  /// Two tabs may each hold one, while a third is on its way.
  private static let mostViews = 3
  /// In seconds.
  private static let longestWait = 15.0
  private static let longestSearch = 0.5
  private static let watchInterval = 0.02

  private let flags: Flags
  private let state: Mutex<State>
  private let projector: Projector

  /// Starts serving, and returns the page's URL.
  package static func start(flags: Flags) throws -> String {
    let server = try PreviewServer(flags: flags)
    let gate = PreviewGate { request in
      do {
        return try server.answer(request)
      } catch {
        let problem = Problem(error).inFlagTerms
        return .refusal(problem.kind == .request ? .badRequest : .failed, problem.summary)
      }
    }
    var station = WebServer.Station(connections: 16, takesBodies: true)
    station.port = try Option.run.port.value(of: flags.all(.run.port))
    return try WebServer(at: station) { gate.reply(to: $0) }.url + gate.token + "/"
  }

  private init(flags: Flags) throws {
    self.flags = flags
    projector = Projector(jobs: try flags.jobs)
    state = Mutex(State(template: PreviewedTemplate(flags: flags)))
  }

  private var template: PreviewedTemplate { state.withLock { $0.template } }

  private func answer(_ request: WebRequest) throws -> Reply {
    switch request.name {
    case "view" where request.isPost:
      return .json(compose(try PreviewChoice(parsing: request.body)))
    case "frames", "findings":
      guard let view = state.withLock({ $0.views.first { $0.id == request.integer("view") } })
      else {
        return .refusal(.gone, "This view is no longer kept.")
      }
      guard request.name == "frames" else { return .json(try view.findings()) }
      let known = (request["known"] ?? "").split(separator: ",").compactMap { UInt32($0) }
      let time = request["time"].flatMap { Double(decimal: $0) } ?? 0
      return Reply(
        type: "application/octet-stream",
        body: try projector.frames(of: view, at: time, known: known))
    case "changes":
      return .json(["generation": .number(generation(after: request.integer("after") ?? 0))])
    case "flagged":
      return .json(
        try search(from: request.integer("from") ?? 1, count: request.integer("count") ?? 1))
    case "effects":
      return .json(.array(try template.effects().map(\.controls)))
    default:
      let name = request.name.isEmpty ? "index.html" : request.name
      return .pageFile(named: name) ?? .refusal(.notFound, "There is no such page.")
    }
  }

  private func compose(_ choice: PreviewChoice) -> JSON {
    let generation = reloadIfChanged()
    let id = state.withLock { state in
      state.lastViewID += 1
      return state.lastViewID
    }
    let view = PreviewView(id: id, of: template, as: choice)
    // A view without pictures must not push out the last good one.
    if !view.clips.isEmpty {
      state.withLock { $0.views = $0.views.suffix(Self.mostViews - 1) + [view] }
    }
    return view.json(generation: generation)
  }

  // MARK: Files

  /// Returns the generation.
  private func reloadIfChanged() -> Int {
    state.withLock { state in
      guard state.template.inputs.hasChanged else { return state.generation }
      // An editor may save in several steps, between which the file is missing or empty.
      Machine.sleep(seconds: Self.watchInterval)
      state.template = PreviewedTemplate(flags: flags)
      state.generation += 1
      return state.generation
    }
  }

  /// Waits for a change. Files are polled, which also works on shared and mounted folders.
  private func generation(after known: Int) -> Int {
    let deadline = Machine.uptime + Self.longestWait
    while true {
      let start = Machine.uptime
      let generation = reloadIfChanged()
      guard generation == known, start < deadline else { return generation }
      // Many files are looked at less often.
      Machine.sleep(seconds: max(Self.watchInterval, 10 * (Machine.uptime - start)))
    }
  }

  // MARK: Rows

  /// Looks for a row with findings, round the table's end, until its time is up.
  private func search(from first: Int, count: Int) throws -> JSON {
    let template = template
    let rowCount = template.rowCount ?? 1
    let deadline = Machine.uptime + Self.longestSearch
    var searched = 0
    repeat {
      let index = (max(first, 1) - 1 + searched) % rowCount
      searched += 1
      if try template.hasFindings(inRow: index) { return ["row": .number(index + 1)] }
    } while searched < count && Machine.uptime < deadline
    return ["searched": .number(searched)]
  }
}

extension Reply {
  fileprivate static func json(_ json: JSON) -> Reply {
    .text(json.written(), as: "application/json")
  }
}
