internal import CFreeType
internal import CHarfBuzz
import Platform
import Raster
import Support
import Synchronization

/// One face of an open font file, which all threads share.
package final class FontFile: @unchecked Sendable {
  package struct Axis: Sendable {
    package let tag: FontTag
    package let range: ClosedRange<Double>
    package let standard: Double
  }

  package static let extensions = ["ttf", "otf", "ttc", "otc", "woff", "woff2"]

  package let path: String
  package let index: Int
  package let family: String
  package let style: String
  package let axes: [Axis]
  /// The number of faces in the file.
  let faceCount: Int
  let unitsPerEm: Double
  package let hasColor: Bool
  /// HarfBuzz's objects are safe to share once they are built.
  let shapingFace: OpaquePointer

  // An FT_Face serves one thread, and so does the FT_Library that it came from.
  private let lock = Mutex(())
  private let library: FT_Library
  private let face: FT_Face

  package static var shaperVersion: String { String(cString: hb_version_string()) }

  init(path: String, index: Int) throws {
    guard Files.kind(of: path) == .file else {
      throw Problem(
        "there is no font file \(path.quoted)",
        fix: "Check the path, or give a name from 'textfx fonts'.")
    }
    var (openedLibrary, openedFace): (FT_Library?, FT_Face?) = (nil, nil)
    FT_Init_FreeType(&openedLibrary)
    FT_New_Face(openedLibrary, path, index, &openedFace)
    guard let library = openedLibrary, let face = openedFace, tfx_is_sfnt(face) != 0,
      Self.hasAllTables(face, index: index),
      let shapingFace = Self.makeShapingFace(face, index: index)
    else {
      FT_Done_FreeType(openedLibrary)
      throw Problem(
        "\(path.quoted) is damaged, or is not a font",
        fix: "Use a TTF, OTF, TTC, WOFF or WOFF2 file.")
    }
    (self.library, self.face, self.shapingFace) = (library, face, shapingFace)
    self.path = Files.resolved(path)
    self.index = index
    family = face.pointee.family_name.map { String(cString: $0) } ?? path.fileName
    style = face.pointee.style_name.map { String(cString: $0) } ?? "Regular"
    faceCount = face.pointee.num_faces
    unitsPerEm = Double(hb_face_get_upem(shapingFace))
    hasColor = (["COLR", "CBDT", "sbix", "SVG "] as [FontTag]).contains { tag in
      var length: FT_ULong = 0
      return FT_Load_Sfnt_Table(face, FT_ULong(tag.value), 0, nil, &length) == 0 && length > 0
    }
    var count = hb_ot_var_get_axis_count(shapingFace)
    var infos = [hb_ot_var_axis_info_t](repeating: hb_ot_var_axis_info_t(), count: Int(count))
    hb_ot_var_get_axis_infos(shapingFace, 0, &count, &infos)
    axes = infos.map {
      Axis(
        tag: FontTag(value: $0.tag), range: Double($0.min_value)...Double($0.max_value),
        standard: Double($0.default_value))
    }
  }

  deinit {
    hb_face_destroy(shapingFace)
    FT_Done_FreeType(library)
  }

  /// FreeType passes over tables that lie beyond the end of the file, so a font that is cut short would open, and lack
  /// its outlines or its shaping. The offsets are those of OpenType's table directory.
  private static func hasAllTables(_ face: FT_Face, index: Int) -> Bool {
    guard let stream = face.pointee.stream?.pointee else { return false }
    let bytes = UnsafeRawBufferPointer(
      start: stream.base, count: stream.base == nil ? 0 : Int(stream.size))
    func number(at offset: Int, size: Int = 4) -> Int {
      bytes.dropFirst(offset).prefix(size).reduce(0) { $0 << 8 | Int($1) }
    }
    let directory = bytes.starts(with: "ttcf".utf8) ? number(at: 12 + 4 * (index & 0xFFFF)) : 0
    return (0..<number(at: directory + 4, size: 2)).allSatisfy { table in
      // Some tools count the padding of the last table without writing it.
      number(at: directory + 20 + 16 * table) + number(at: directory + 24 + 16 * table) <= bytes
        .count + 3
    }
  }

  /// Gives HarfBuzz the bytes that FreeType holds, which for WOFF and WOFF2 are already unpacked.
  private static func makeShapingFace(_ face: FT_Face, index: Int) -> OpaquePointer? {
    guard let stream = face.pointee.stream?.pointee, let base = stream.base else { return nil }
    let bytes = UnsafeRawPointer(base).assumingMemoryBound(to: CChar.self)
    let blob = hb_blob_create(
      bytes, UInt32(clamping: stream.size), HB_MEMORY_MODE_READONLY, nil, nil)
    defer { hb_blob_destroy(blob) }
    let shapingFace = hb_face_create(blob, hb_face_count(blob) > 1 ? UInt32(index) : 0)
    if hb_face_get_glyph_count(shapingFace) > 0 { return shapingFace }
    hb_face_destroy(shapingFace)
    return nil
  }

  package func axis(_ tag: FontTag) -> Axis? { axes.first { $0.tag == tag } }

  package func hasFeature(_ tag: FontTag) -> Bool {
    (["GSUB", "GPOS"] as [FontTag]).contains { table in
      var count = hb_ot_layout_table_get_feature_tags(shapingFace, table.value, 0, nil, nil)
      var tags = [hb_tag_t](repeating: 0, count: Int(count))
      hb_ot_layout_table_get_feature_tags(shapingFace, table.value, 0, &count, &tags)
      return tags.contains(tag.value)
    }
  }

  /// The styles that a variable font names, such as "Semi Bold", with their axis values.
  package var namedInstances: [(name: String, axes: [FontTag: Double])] {
    (0..<hb_ot_var_get_named_instance_count(shapingFace)).map { instance in
      var (name, size) = ([CChar](repeating: 0, count: 256), UInt32(256))
      let nameID = hb_ot_var_named_instance_get_subfamily_name_id(shapingFace, instance)
      hb_ot_name_get_utf8(shapingFace, nameID, nil, &size, &name)
      var (values, count) = ([Float](repeating: 0, count: axes.count), UInt32(axes.count))
      hb_ot_var_named_instance_get_design_coords(shapingFace, instance, &count, &values)
      return (
        String(
          decoding: name.prefix(Int(size)).map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self),
        Dictionary(zip(axes.map(\.tag), values.map(Double.init))) { first, _ in first }
      )
    }
  }

  /// Lends out FreeType's face, set to `coordinates`: one value for each axis.
  func withFace<Result: Sendable>(at coordinates: [Double], _ body: (FT_Face) -> Result) -> Result {
    lock.withLock { _ in
      var fixed = coordinates.map { FT_Fixed($0 * 65536) }
      if !fixed.isEmpty { FT_Set_Var_Design_Coordinates(face, FT_UInt(fixed.count), &fixed) }
      return body(face)
    }
  }
}
