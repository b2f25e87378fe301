internal import CFreeType
internal import CHarfBuzz
import Platform
import Support
import Synchronization

/// One face of an open font file, which all threads share.
package final class FontFile: @unchecked Sendable {
  /// One way in which a variable font varies.
  package struct Axis: Sendable {
    package let tag: FontTag
    package let range: ClosedRange<Double>
    /// The default value.
    package let standard: Double
  }

  /// A style that a variable font names, such as "Semi Bold".
  struct NamedInstance {
    let name: String
    let axes: [FontTag: Double]
  }

  package static let extensions = ["ttf", "otf", "ttc", "otc", "woff", "woff2"]
  private static let colorTables: [FontTag] = ["COLR", "CBDT", "sbix", "SVG"]
  private static let featureTables: [FontTag] = ["GSUB", "GPOS"]

  /// Fewer letters than this are borrowed signs, as π and Ω are in many Latin fonts.
  private static let fewestLettersOfScript = 10

  /// The bits of a face index that number the faces of a file. Those above them number a variable
  /// font's named instances.
  static let faceIndexMask = 0xFFFF

  package static var shaperVersion: String { String(cString: hb_version_string()) }

  package let path: String
  package let index: Int
  package let family: String
  package let style: String
  package let axes: [Axis]
  package let hasColor: Bool
  /// The number of faces in the file.
  let faceCount: Int
  let unitsPerEm: Double
  /// HarfBuzz's objects are safe to share once they are built.
  let shapingFace: OpaquePointer

  private let scripts = Memo<Script, Bool>()

  // An FT_Face serves one thread, and so does the FT_Library that it came from.
  private let lock = Mutex(())
  private let library: FT_Library
  private let face: FT_Face

  init(path: String, index: Int) throws {
    guard Files.kind(of: path) == .file else {
      throw Problem(
        "there is no font file \(path.quoted)",
        fix: "Check the path, or give a name from 'textfx fonts'.")
    }
    var library: FT_Library?
    var face: FT_Face?
    FT_Init_FreeType(&library)
    FT_New_Face(library, path, index, &face)
    guard let library, let face, let shapingFace = Self.makeShapingFace(face, index: index) else {
      FT_Done_FreeType(library)
      throw Problem(
        "\(path.quoted) is damaged, or is not a font",
        fix: "Use a TTF, OTF, TTC, WOFF or WOFF2 file.")
    }
    self.library = library
    self.face = face
    self.shapingFace = shapingFace
    self.path = Files.resolved(path)
    self.index = index
    family = face.pointee.family_name.map { String(cString: $0) } ?? path.fileName
    style = face.pointee.style_name.map { String(cString: $0) } ?? "Regular"
    axes = Self.axes(of: shapingFace)
    hasColor = Self.colorTables.contains { Self.hasTable($0, in: face) }
    faceCount = face.pointee.num_faces
    unitsPerEm = Double(hb_face_get_upem(shapingFace))
  }

  deinit {
    hb_face_destroy(shapingFace)
    FT_Done_FreeType(library)
  }

  package func axis(_ tag: FontTag) -> Axis? { axes.first { $0.tag == tag } }

  /// For any script or language.
  package func hasFeature(_ tag: FontTag) -> Bool {
    Self.featureTables.contains { table in
      var count = hb_ot_layout_table_get_feature_tags(shapingFace, table.value, 0, nil, nil)
      var tags = [hb_tag_t](repeating: 0, count: Int(count))
      hb_ot_layout_table_get_feature_tags(shapingFace, table.value, 0, &count, &tags)
      return tags.contains(tag.value)
    }
  }

  /// Whether the font is made to write the script, if not every letter of it.
  func hasScript(_ script: Script) -> Bool {
    scripts.value(for: script) {
      let characters = hb_set_create()
      defer { hb_set_destroy(characters) }
      hb_face_collect_unicodes(shapingFace, characters)

      var ownCount = 0
      var otherCount = 0
      // HarfBuzz starts from this value.
      var code = hb_codepoint_t.max
      while ownCount < Self.fewestLettersOfScript, hb_set_next(characters, &code) != 0 {
        guard let scalar = Unicode.Scalar(code), scalar.properties.isAlphabetic else { continue }
        if scalar.script == script {
          ownCount += 1
        } else {
          otherCount += 1
        }
      }
      return ownCount >= Self.fewestLettersOfScript || ownCount > otherCount
    }
  }

  var namedInstances: [NamedInstance] {
    let count = hb_ot_var_get_named_instance_count(shapingFace)
    return (0..<count).map { NamedInstance(name: name(ofInstance: $0), axes: axes(ofInstance: $0)) }
  }

  private func name(ofInstance instance: UInt32) -> String {
    let nameID = hb_ot_var_named_instance_get_subfamily_name_id(shapingFace, instance)
    var name = [CChar](repeating: 0, count: 256)
    var size = UInt32(name.count)
    hb_ot_name_get_utf8(shapingFace, nameID, nil, &size, &name)
    return String(utf8: name.prefix(Int(size)))
  }

  private func axes(ofInstance instance: UInt32) -> [FontTag: Double] {
    var values = [Float](repeating: 0, count: axes.count)
    var count = UInt32(axes.count)
    hb_ot_var_named_instance_get_design_coords(shapingFace, instance, &count, &values)
    return Dictionary(zip(axes.map(\.tag), values.map(Double.init))) { first, _ in first }
  }

  /// Lends out FreeType's face, set to `coordinates`: one value for each axis.
  func withFace<Result: Sendable>(at coordinates: [Double], _ body: (FT_Face) -> Result) -> Result {
    lock.withLock { _ in
      if !coordinates.isEmpty {
        // FreeType takes them in 16.16 fixed point.
        var fixed = coordinates.map { FT_Fixed($0 * 65536) }
        FT_Set_Var_Design_Coordinates(face, FT_UInt(fixed.count), &fixed)
      }
      return body(face)
    }
  }

  // MARK: Opening

  /// Gives HarfBuzz the bytes that FreeType holds, which for WOFF and WOFF2 are already unpacked.
  /// Nil if they are not a whole OpenType font.
  private static func makeShapingFace(_ face: FT_Face, index: Int) -> OpaquePointer? {
    guard tfx_is_sfnt(face) != 0, let stream = face.pointee.stream?.pointee, let base = stream.base
    else { return nil }

    // FreeType passes over tables that lie beyond the end of the file, so a font that is cut short
    // would open, and lack its outlines or its shaping.
    let file = UnsafeRawBufferPointer(start: base, count: Int(stream.size))
    let directory = TableDirectory(file: file, faceIndex: index & faceIndexMask)
    guard directory.isComplete else { return nil }

    let bytes = UnsafeRawPointer(base).assumingMemoryBound(to: CChar.self)
    let size = UInt32(clamping: stream.size)
    let blob = hb_blob_create(bytes, size, HB_MEMORY_MODE_READONLY, nil, nil)
    defer { hb_blob_destroy(blob) }
    let isCollection = hb_face_count(blob) > 1
    let shapingFace = hb_face_create(blob, isCollection ? UInt32(index) : 0)
    guard hb_face_get_glyph_count(shapingFace) > 0 else {
      hb_face_destroy(shapingFace)
      return nil
    }
    return shapingFace
  }

  private static func hasTable(_ tag: FontTag, in face: FT_Face) -> Bool {
    var length: FT_ULong = 0
    let status = FT_Load_Sfnt_Table(face, FT_ULong(tag.value), 0, nil, &length)
    return status == 0 && length > 0
  }

  private static func axes(of shapingFace: OpaquePointer) -> [Axis] {
    var count = hb_ot_var_get_axis_count(shapingFace)
    var infos = Array(repeating: hb_ot_var_axis_info_t(), count: Int(count))
    hb_ot_var_get_axis_infos(shapingFace, 0, &count, &infos)
    return infos.map { info in
      Axis(
        tag: FontTag(value: info.tag),
        range: Double(info.min_value)...Double(info.max_value),
        standard: Double(info.default_value))
    }
  }
}
