import Glibc

/// An address of IPv4 or IPv6.
package struct NetworkAddress: Hashable, Sendable, CustomStringConvertible {
  /// Four or sixteen.
  package let bytes: [UInt8]

  package init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }

  /// Nil unless the text is an address in its usual form.
  package init?(_ text: String) {
    let isVersion6 = text.contains(":")
    var bytes = [UInt8](repeating: 0, count: isVersion6 ? 16 : 4)
    guard inet_pton(isVersion6 ? AF_INET6 : AF_INET, text, &bytes) == 1 else { return nil }
    self.bytes = bytes
  }

  package var isVersion6: Bool { bytes.count == 16 }

  package var isLoopback: Bool { isVersion6 ? self == NetworkAddress("::1") : bytes[0] == 127 }

  package var description: String {
    var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
    inet_ntop(isVersion6 ? AF_INET6 : AF_INET, bytes, &text, socklen_t(text.count))
    return String(decoding: text.prefix { $0 != 0 }.map { UInt8($0) }, as: UTF8.self)
  }

  /// Asks the system's resolver. Empty if it knows none.
  package static func all(ofHost host: String) -> [NetworkAddress] {
    var list: UnsafeMutablePointer<addrinfo>?
    guard getaddrinfo(host, nil, nil, &list) == 0, let list else { return [] }
    defer { freeaddrinfo(list) }
    let entries = sequence(first: list) { $0.pointee.ai_next }
    return entries.compactMap { NetworkAddress($0.pointee) }.uniqued()
  }

  private init?(_ entry: addrinfo) {
    let socket = UnsafeRawPointer(entry.ai_addr)
    switch entry.ai_family {
    case AF_INET:
      bytes = withUnsafeBytes(
        of: socket?.load(as: sockaddr_in.self).sin_addr ?? .init(), Array.init)
    case AF_INET6:
      bytes = withUnsafeBytes(
        of: socket?.load(as: sockaddr_in6.self).sin6_addr ?? .init(), Array.init)
    default:
      return nil
    }
  }
}
