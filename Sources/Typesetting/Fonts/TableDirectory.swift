/// The list of tables at the start of an OpenType face. Its numbers are big-endian.
struct TableDirectory {
  /// In a collection, the faces' offsets follow the tag, the version and the number of faces.
  private static let collectionHeaderSize = 12
  /// The version, the number of tables, and three hints for a binary search.
  private static let headerSize = 12
  /// A table's tag, checksum, offset and length.
  private static let recordSize = 16
  /// Some tools count the padding of the last table without writing it.
  private static let mostPadding = 3

  private let file: UnsafeRawBufferPointer
  private var start = 0

  init(file: UnsafeRawBufferPointer, faceIndex: Int) {
    self.file = file
    if file.starts(with: "ttcf".utf8) {
      start = number(at: Self.collectionHeaderSize + 4 * faceIndex, size: 4)
    }
  }

  /// Whether every table ends within the file.
  var isComplete: Bool {
    let tableCount = number(at: start + 4, size: 2)
    return (0..<tableCount).allSatisfy { table in
      let record = start + Self.headerSize + Self.recordSize * table
      let offset = number(at: record + 8, size: 4)
      let length = number(at: record + 12, size: 4)
      return offset + length <= file.count + Self.mostPadding
    }
  }

  private func number(at offset: Int, size: Int) -> Int {
    let bytes = file.dropFirst(offset).prefix(size)
    return bytes.reduce(0) { number, byte in number << 8 | Int(byte) }
  }
}
