import Document
import Support

/// Reading the file of a script, and telling where it disagrees with the speech.
extension Transcript {
  /// About twenty hours of speech.
  private static let mostScriptBytes = 1_000_000
  private static let mostDisagreementsShown = 10

  /// Nil if the script is for another speech. `name` is what messages call it.
  func worded(as script: String, from name: String) -> ScriptAligner.Alignment? {
    ScriptAligner.align(script, named: name, to: self)
  }

  static func script(at path: String, warnings: Warnings) throws -> String {
    let script = try TextFile.read(path, limit: mostScriptBytes, warnings: warnings)
    guard !script.mentions(" --> "), !script.hasPrefix("{") else {
      throw Problem(
        "\(path.quoted) is a caption file", fix: "A script is plain text: the words alone.")
    }
    guard !script.trimmed.isEmpty else {
      throw Problem("the script \(path.quoted) is empty", fix: "Write down what is said.")
    }
    return script
  }

  /// The transcript in the words of a script's file.
  package func worded(byScriptAt path: String, warnings: Warnings) throws -> Transcript {
    guard let result = worded(as: try Self.script(at: path, warnings: warnings), from: path) else {
      throw Problem(
        "next to nothing of \(path.quoted) is said in \(name.quoted)",
        fix: "Check that both belong to one recording, and are in one language.")
    }
    result.disagreements.prefix(Self.mostDisagreementsShown).forEach(warnings.add)
    let unshown = result.disagreements.count - Self.mostDisagreementsShown
    if unshown > 0 {
      warnings.add(
        "script and speech disagree in \(unshown.counted("more place"))", at: .named(path))
    }
    return result.transcript
  }
}
