internal import COnDemand
import Platform
import Support

/// The secret with which addresses are signed.
package struct SigningKey: Sendable {
  package static let variable = "TEXTFX_SERVE_KEY"
  package static let leastBytes = 32
  private static let mark = Array("sig=".utf8)
  private static let hexDigits = 64

  private let bytes: [UInt8]

  /// Nil if the environment has none.
  package static func ofEnvironment() throws -> SigningKey? {
    guard let text = Machine.variable(variable) else { return nil }
    guard text.utf8.count >= leastBytes else {
      throw Problem(
        "the key has \(text.utf8.count.counted("byte")), and needs \(leastBytes)",
        fix: "Make one with: openssl rand -hex 32.", at: .named(variable))
    }
    let key = SigningKey(bytes: Array(text.utf8))
    _ = try key.signature(of: [])
    return key
  }

  /// The address as a client would send it, with its signature.
  package func signed(_ written: String) throws -> String {
    guard written.hasPrefix("/") else {
      throw Problem(
        "\(written.quoted) does not start with /", fix: "Write it like '/card.png?title=Hello'.")
    }
    guard !(written.contains("+") && written.contains(" ")) else {
      throw Problem(
        "a + in an address stands for a space, and this one has both",
        fix: "Write a plus sign as %2B.")
    }
    let target = written.percentEncoded(sparing: "!$%&()*+,-./:;=?@_~")
    _ = try Address(target)
    let digits = String(decoding: try signature(of: Array(target.utf8)), as: UTF8.self)
    return "\(target)\(target.contains("?") ? "&" : "?")sig=\(digits)"
  }

  /// What comes before the signature. Nil unless that is right.
  func verified(_ target: String) throws -> String? {
    let all = Array(target.utf8)
    let given = all.suffix(Self.hexDigits)
    let marked = all.dropLast(Self.hexDigits)
    let joined = marked.dropLast(Self.mark.count)
    guard marked.suffix(Self.mark.count).elementsEqual(Self.mark), let joint = joined.last,
      "&?".utf8.contains(joint)
    else { return nil }
    let message = Array(joined.dropLast())
    // Every byte is compared, so the time that it takes tells nothing.
    let difference = zip(given, try signature(of: message)).reduce(0) { $0 | ($1.0 ^ $1.1) }
    return difference == 0 ? String(decoding: message, as: UTF8.self) : nil
  }

  /// In hex digits of lower case.
  private func signature(of message: [UInt8]) throws -> [UInt8] {
    var digest = [UInt8](repeating: 0, count: Self.hexDigits / 2)
    guard tfx_hmac_sha256(bytes, bytes.count, message + [0], message.count, &digest) else {
      throw Problem(
        "signatures need libcrypto, which is not there", remedy: .installPackage("libssl3"))
    }
    return Array(digest.map { $0.padded(to: 2, radix: 16).lowercased() }.joined().utf8)
  }
}
