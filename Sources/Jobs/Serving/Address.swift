internal import COnDemand
import Platform
import Support

/// What a request's path and query ask for, such as `/card.png?title=Hello`.
package struct Address: Sendable {
  package static let mostBytes = 8192
  private static let mostValues = 100

  /// The scene's.
  package let name: String
  package let ending: String
  package private(set) var values: [String: String] = [:]

  /// `target` is as it was sent, without its signature.
  package init(_ target: String) throws {
    let bytes = Array(target.utf8)
    guard bytes.count <= Self.mostBytes else {
      throw Limits.exceeded("the address is too long", limit: "\(Self.mostBytes.grouped) bytes")
    }
    let path = bytes.prefix { $0 != UInt8(ascii: "?") }
    let file = try Self.decoded(path.dropFirst(), plusIsSpace: false)
    ending = file.fileExtension
    name = String(file.dropLast(ending.isEmpty ? 0 : ending.count + 1))
    let pairs = bytes.dropFirst(path.count + 1).split(separator: UInt8(ascii: "&"))
    guard pairs.count <= Self.mostValues else {
      throw Limits.exceeded("the query has \(pairs.count) values", limit: "\(Self.mostValues)")
    }
    for pair in pairs {
      let written = pair.prefix { $0 != UInt8(ascii: "=") }
      let key = try Self.decoded(written, plusIsSpace: true)
      let value = try Self.decoded(pair.dropFirst(written.count + 1), plusIsSpace: true)
      guard values.updateValue(value, forKey: key) == nil else {
        throw Problem("\(key.quoted) is given twice", fix: "Join a list's items with |.")
      }
    }
  }

  private static func decoded(_ bytes: ArraySlice<UInt8>, plusIsSpace: Bool) throws -> String {
    var decoded: [UInt8] = []
    var rest = bytes
    while let byte = rest.popFirst() {
      guard byte == UInt8(ascii: "%") else {
        decoded.append(plusIsSpace && byte == UInt8(ascii: "+") ? UInt8(ascii: " ") : byte)
        continue
      }
      let digits = String(decoding: rest.prefix(2), as: UTF8.self)
      guard digits.count(where: \.isHexDigit) == 2, let value = UInt8(digits, radix: 16) else {
        throw Problem("a % in the address has no two hex digits after it", fix: "Write % as %25.")
      }
      decoded.append(value)
      rest = rest.dropFirst(2)
    }
    guard let text = String(validating: decoded, as: UTF8.self), !decoded.contains(0) else {
      throw Problem(
        "the address is not text in UTF-8", fix: "Encode it as encodeURIComponent does.")
    }
    return text
  }
}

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
