import Authoring
import Platform
import Support
import Testing

/// A few seeded rounds in every test run. scripts/fuzz sets the variables that make it go on for minutes.
@Suite struct FuzzTests {
  static let targets = FuzzTarget.allCases.filter {
    Machine.variable("TEXTFX_FUZZ_TARGET") ?? $0.rawValue == $0.rawValue
  }

  @Test(arguments: targets) func anyInputIsAcceptedOrRefusedAsAWrongRequest(target: FuzzTarget)
    throws
  {
    let (workspace, store, samples) = (try Workspace(), Store(), try target.samples())
    defer { withExtendedLifetime(workspace) {} }
    // A trap leaves its input in this folder.
    let folder = Machine.variable("TEXTFX_FUZZ_FOLDER") ?? workspace.path
    let end = Machine.variable("TEXTFX_FUZZ_SECONDS").flatMap { Double($0) }.map {
      Machine.uptime + $0
    }
    var mutator = Mutator(
      samples: samples, seed: Machine.variable("TEXTFX_FUZZ_SEED").flatMap { UInt64($0) } ?? 1)
    var (rounds, accepted) = (0, 0)
    while end.map({ Machine.uptime < $0 }) ?? (rounds < 60) {
      let bytes =
        rounds == 0 ? samples[0] : target == .fonts ? mutator.nextInPlace() : mutator.next()
      let path = "\(folder)/\(target)-\(rounds)"
      try bytes.withUnsafeBytes { try Files.write($0, to: path, knownAs: path) }
      do {
        try target.read(bytes, at: path, store: store)
        accepted += 1
      } catch {
        let problem = Problem(error)
        #expect(
          rounds > 0 && problem.kind == .request && !problem.description.isEmpty, "\(problem)")
      }
      Files.remove(path)
      rounds += 1
    }
    if end != nil { print("fuzz: \(target): \(rounds) inputs, \(accepted) accepted") }
  }
}
