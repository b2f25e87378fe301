import Raster
import Support

/// A paint that is written as `shader(NAME)`, or as `shader(NAME, speed=2, color=gold)`.
package struct ShaderSyntax {
  private static let opening = "shader("
  private static let mostArguments = 64

  /// A name or a path, within the text that was read.
  package let name: Substring
  private let arguments: [String]

  /// The name ends at the first comma before an assignment, so that a path may hold others.
  private init(inside: Substring) {
    var end = inside.endIndex
    if let equals = inside.firstIndex(of: "=") {
      end = inside[..<equals].lastIndex(of: ",") ?? end
    }
    let written = inside[..<end].drop(while: \.isWhitespace)
    name = written.prefix(written.trimmedAtEnd.count)
    arguments = inside[end...].fieldsBetweenCommas
  }

  /// Each that a value holds, such as a list of shadows.
  package static func all(in text: String) -> [ShaderSyntax] {
    guard text.utf8.contains(UInt8(ascii: "(")) else { return [] }
    var found: [ShaderSyntax] = []
    var rest = text[...]
    while let start = rest.firstRange(of: opening) {
      var depth = 1
      let inside = rest[start.upperBound...].prefix { character in
        if character == "(" { depth += 1 }
        if character == ")" { depth -= 1 }
        return depth > 0
      }
      found.append(ShaderSyntax(inside: inside))
      rest = rest[inside.endIndex...]
    }
    return found
  }

  static func paint(_ text: String) throws -> Paint {
    let calls = all(in: text)
    // Only what `all` finds is guarded as a path, so no other spelling is taken.
    guard text.trimmed.hasPrefix(opening), calls.count == 1, !calls[0].name.isEmpty,
      text.count(where: { $0 == "(" }) == text.count(where: { $0 == ")" })
    else {
      let fix = "Write shader(aurora), shader(./own.json) or shader(aurora, speed=2)."
      throw Problem.wrong(text, is: "a shader's paint", fix: fix)
    }
    guard calls[0].arguments.count <= mostArguments else {
      throw Limits.exceeded("the shader is given too many values", limit: "\(mostArguments)")
    }
    var arguments: [String: String] = [:]
    for argument in calls[0].arguments {
      let assignment = try Grammar.assignment(like: "speed=2").read(argument)
      arguments[assignment.name] = assignment.value.trimmed
    }
    return .shader(ShaderPaint(name: String(calls[0].name), arguments: arguments))
  }
}
