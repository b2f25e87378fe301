import Assets
import Document
import Export
import Platform
import Support
import Synchronization
import Templates
import Values

/// Renders the picture that an address asks for. No request leaves anything for the next.
package final class PictureService: Sendable {
  /// A scene that is served.
  private struct Offer: Sendable {
    let maker: ClipMaker
    let variables: Set<String>
    let readsNow: Bool
  }

  /// The offers by their names, with what their store has fetched.
  private struct Stock {
    let offers: [String: Offer]
    let store: Store
    let opening = Machine.uptime
    /// Since the first that fetched something.
    var requestCount = 0
  }

  static let limits = RenderRequest.Bounds(
    frames: 1800, pixelsInFrame: 4096 * 4096, pixels: 2_000_000_000)
  private static let mostSeconds = 10.0
  private static let cacheSeconds = 86_400
  /// A store remembers every URL, so one that has fetched is renewed after so many requests or seconds.
  private static let mostRequests = 1000
  private static let fetchSeconds = 60.0
  private static let types = [
    "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "gif": "image/gif",
    "svg": "image/svg+xml",
  ]
  private static let sizeKey = "size"
  private static let expiryKey = "expires"

  package let key: SigningKey?
  private let flags: Flags
  private let isStrict: Bool
  private let hasFixedTime: Bool
  private let stock: Mutex<Stock>

  package init(flags: Flags, key: SigningKey?) throws {
    guard flags.has(.run.scene) else {
      throw Problem(
        "there is nothing to serve", fix: "Add --scene NAME or --scene FILE, once for each.")
    }
    self.key = key
    self.flags = flags
    isStrict = try flags.isOn(Option.run.strict)
    hasFixedTime = flags.has(.run.now) || Machine.variable("SOURCE_DATE_EPOCH")?.isEmpty == false
    stock = Mutex(try Self.makeStock(of: flags, in: Store(flags: flags)))
  }

  package var names: [String] { stock.withLock { $0.offers.keys.sorted() } }

  private static func makeStock(of flags: Flags, in store: Store) throws -> Stock {
    var offers: [String: Offer] = [:]
    for scene in flags.all(.run.scene) {
      var own = flags.ofClips
      own.replace(.run.scene, with: [scene])
      // The requests share the cores.
      own.replace(.run.jobs, with: [Setting("1", at: nil)])
      let maker = ClipMaker(flags: own, store: store)
      let variables = try maker.variables(for: Row())
      for size in try maker.sizes(for: Row()) { _ = try size?.read(.canvasSize) }
      let name = PresetLibrary.isPath(scene.text) ? scene.text.fileStem : scene.text
      let offer = Offer(maker: maker, variables: variables.declared, readsNow: variables.readsNow)
      guard offers.updateValue(offer, forKey: name) == nil else {
        throw Problem("two scenes are called \(name.quoted)", fix: "Rename one.", at: scene.place)
      }
    }
    return Stock(offers: offers, store: store)
  }

  /// A path and its query without the signature. Nil if that is missing or wrong.
  package func admitted(_ target: String) throws -> String? {
    guard let key else { return target }
    return try key.verified(target)
  }

  /// `target` has been admitted. It throws what is the server's fault.
  package func reply(to target: String) throws -> Reply {
    var given: [String] = []
    do {
      let address = try Address(target)
      given = Array(address.values.values)
      return try reply(to: address)
    } catch let problem as Problem where problem.kind == .request {
      let findings = problem.withOtherErrors.map { Finding($0, .error) }
      return .refusal(of: findings, for: given, hasPlus: target.contains("+"))
    }
  }

  private func reply(to address: Address) throws -> Reply {
    var values = address.values
    let expiry = try values.removeValue(forKey: Self.expiryKey).map(Self.seconds(ofExpiry:))
    let secondsLeft = expiry.map { $0 - Machine.secondsSince1970 } ?? Self.cacheSeconds
    guard secondsLeft > 0 else { return .refusal(.forbidden, "The address has expired.") }
    guard let offer = try offer(named: address.name),
      let type = Self.types[address.ending]
    else {
      return .refusal(
        .notFound, "There is no such scene, or the name does not end in .png, .jpg, .gif or .svg.")
    }
    let wantedSize = values.removeValue(forKey: Self.sizeKey)
    let row = try row(of: values, for: offer)
    let size = try Self.size(named: wantedSize, for: row, of: offer.maker)
    let findings = Findings()
    var circumstances = RenderRequest.Circumstances()
    circumstances.served = try Output(handedOverAs: address.ending)
    circumstances.bounds = Self.limits
    let deadline = Machine.uptime + Self.mostSeconds
    var request = try offer.maker.clip(
      for: row, size: size, circumstances: circumstances, findings: findings
    ).request
    try request.check(.beforeWriting)
    if isStrict, !findings.warnings.isEmpty {
      return .refusal(
        of: findings.warnings.map(Finding.init), for: Array(values.values), hasPlus: false)
    }
    request.job.settings.deadline = deadline
    var reply = Reply(type: type, body: try request.job.bytes())
    var digest = Digest()
    reply.body.withUnsafeBytes { digest.add(bytes: $0) }
    reply.headers["ETag"] = "\"\(digest.hexadecimal)\""
    if !offer.readsNow {
      reply.headers["Cache-Control"] = "public, max-age=\(min(secondsLeft, Self.cacheSeconds))"
    }
    return reply
  }

  private static func seconds(ofExpiry text: String) throws -> Int {
    guard let seconds = Int(text), seconds >= 0 else {
      throw Problem(
        "\(expiryKey) cannot be \(text.quoted)",
        fix: "Give the seconds since 1970, as date +%s does.")
    }
    return seconds
  }

  private func offer(named name: String) throws -> Offer? {
    try stock.withLock { stock in
      guard stock.store.media.downloads.hasServedCells else { return stock.offers[name] }
      stock.requestCount += 1
      let isOld = Machine.uptime - stock.opening > Self.fetchSeconds
      if isOld || stock.requestCount > Self.mostRequests {
        stock = try Self.makeStock(of: flags, in: Store(flags: flags, presets: stock.store.presets))
      }
      return stock.offers[name]
    }
  }

  private func row(of values: [String: String], for offer: Offer) throws -> Row {
    if let stray = values.keys.sorted().first(where: { !offer.variables.contains($0) }) {
      throw Problem.unknown("variable", stray, among: offer.variables.sorted())
    }
    let now = hasFixedTime ? nil : WrittenDate(secondsSince1970: Machine.secondsSince1970)
    return Row(requesting: values, isSigned: key != nil, at: now)
  }

  /// The first, unless one is named.
  private static func size(named name: String?, for row: Row, of maker: ClipMaker) throws
    -> Setting?
  {
    let sizes = try maker.sizes(for: row)
    guard let name else { return sizes[0] }
    let names = sizes.map(maker.name(of:))
    guard let index = names.firstIndex(of: name) else {
      throw Problem.unknown("size", name, among: names)
    }
    return sizes[index]
  }
}
