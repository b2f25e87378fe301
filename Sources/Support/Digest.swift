/// A 64-bit hash that is the same in every run, unlike `Hasher`'s.
///
/// It keys caches and seeds randomness.
@usableFromInline package struct Digest: Hashable, Sendable {
  @usableFromInline package var value: UInt64

  @inlinable package init(_ seed: UInt64 = 0) { value = seed }

  package init(of text: String) {
    self.init()
    var text = text
    text.withUTF8 { add(bytes: UnsafeRawBufferPointer($0)) }
  }

  /// One step of SplitMix64, in which every input bit reaches every output bit.
  @inlinable package mutating func add(bits: UInt64) {
    var mixed = (value ^ bits) &+ 0x9E37_79B9_7F4A_7C15
    mixed = (mixed ^ (mixed >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    value = mixed ^ (mixed >> 31)
  }

  @inlinable package mutating func add(_ number: Int) {
    add(bits: UInt64(truncatingIfNeeded: number))
  }

  /// Adding zero makes the two zeros of floating point one.
  @inlinable package mutating func add(_ number: Double) { add(bits: (number + 0).bitPattern) }

  /// A digest that is added to itself would cancel, and give one result for every value.
  @inlinable package mutating func add(_ other: Digest) {
    add(bits: other.value == value ? value << 1 : other.value)
  }

  package mutating func add(bytes: UnsafeRawBufferPointer) {
    add(bytes.count)
    let wordSize = MemoryLayout<UInt64>.size
    let leftover = bytes.count % wordSize
    for offset in stride(from: 0, to: bytes.count - leftover, by: wordSize) {
      add(bits: bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
    }
    for byte in bytes.suffix(leftover) { add(Int(byte)) }
  }

  package var hexadecimal: String { value.padded(to: 16, radix: 16) }

  /// The digest as a number from 0 up to 1.
  @inlinable package var fraction: Double { Double(value >> 11) * 0x1p-53 }
}
