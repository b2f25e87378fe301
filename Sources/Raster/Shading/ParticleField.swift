internal import CKernels
import Support

/// Particles in one frame. Their shader gives, after the colour, what `Result` names.
package struct ParticleField: Sendable {
  /// What a particle looks like.
  package enum Shape: String, CaseIterable, Sendable {
    case dot, square, star
  }

  /// The positions of the shader's further results.
  private enum Result: Int {
    case x = 4
    case y, width, height, degrees
  }

  package static let mostParticles = 20_000

  private let call: ShaderCall
  private let shape: Shape
  private let homes: ParticleHomes

  /// The call's canvas is the space that the field is drawn in.
  package init(_ call: ShaderCall, shape: Shape, homes: ParticleHomes) {
    self.call = call
    self.shape = shape
    self.homes = homes
  }

  /// Nothing is drawn outside it.
  var bounds: Rect { call.toCanvas.bounds(of: call.box.insetBy(dx: -call.reach, dy: -call.reach)) }

  var digest: Digest {
    var digest = call.digest
    digest.add(Digest(of: shape.rawValue))
    digest.add(homes.digest)
    return digest
  }

  package func draw(transform: Transform, into target: Bitmap) {
    guard !target.bounds.isEmpty else { return }
    let machine = ShaderMachine(call, for: .particles)
    func lane(_ result: Result) -> UnsafePointer<Float> { .init(machine.result(result.rawValue)) }
    var lanes = tfx_particle_lanes(
      xs: lane(.x), ys: lane(.y), widths: lane(.width), heights: lane(.height),
      degrees: lane(.degrees),
      channels: (
        .init(machine.result(0)), .init(machine.result(1)), .init(machine.result(2)),
        .init(machine.result(3))
      ))
    var surface = tfx_surface(target, by: transform * call.toCanvas)
    let all = homes.all
    for first in stride(from: 0, to: all.count, by: PixelRun.length) {
      let some = all[first...].prefix(PixelRun.length)
      machine.fill(.x, with: some.lazy.map(\.x))
      machine.fill(.y, with: some.lazy.map(\.y))
      machine.fill(.index, with: some.indices.lazy.map { Float($0) })
      machine.fill(.pixel, with: some.lazy.map { Float(bitPattern: $0.pixel) })
      machine.runAll(count: some.count)
      tfx_scatter(
        &surface, Int32(target.bounds.minX), Int32(target.bounds.minY), shape.code, &lanes,
        some.count)
    }
    withExtendedLifetime(machine) {}
  }
}

/// Where particles come from: points that are spread evenly over a drawing's ink, with its colours.
package final class ParticleHomes: Sendable {
  /// One point, from the top left of the particles' box.
  struct Home {
    let x: Float
    let y: Float
    let pixel: UInt32
  }

  let digest: Digest
  private let picture: Picture
  private let rect: Rect
  private let count: Int
  private let found = Memo<Int, [Home]>()

  /// `picture` shows `rect`. It is not read before the particles are painted.
  package init(count: Int, on picture: Picture, in rect: Rect, seed: UInt64) {
    self.picture = picture
    self.rect = rect
    self.count = count
    var digest = Digest(seed)
    digest.add(picture.digest)
    digest.add(count)
    self.digest = digest
  }

  var all: [Home] { found.value(for: 0, make: find) }

  private func find() -> [Home] {
    let bitmap = picture.bitmap
    let pixels = UnsafeBufferPointer(start: bitmap.pixels(x: 0, y: 0), count: bitmap.bounds.area)
    // Shadows and glows are fainter.
    let fullest = pixels.reduce(0) { max($0, $1 >> 24) }
    let inked = pixels.indices.filter { pixels[$0] >> 24 > fullest * 3 / 4 }
    guard !inked.isEmpty else { return [] }
    let scale = rect.size / bitmap.bounds.rect.size
    var random = digest
    func next() -> Double {
      random.add(1)
      return random.fraction
    }
    return (0..<count).map { number in
      let index = inked[
        min(Int((Double(number) + next()) / Double(count) * Double(inked.count)), inked.count - 1)]
      let cell = index.quotientAndRemainder(dividingBy: bitmap.bounds.width)
      return Home(
        x: Float(rect.minX + (Double(cell.remainder) + next()) * scale.x),
        y: Float(rect.minY + (Double(cell.quotient) + next()) * scale.y), pixel: pixels[index])
    }
  }
}

extension ShaderMachine {
  fileprivate func fill(_ input: ShaderGraph.Input, with values: some Collection<Float>) {
    guard let lane = self[input] else { return }
    _ = UnsafeMutableBufferPointer(start: lane, count: values.count).update(from: values)
  }
}

extension ParticleField.Shape {
  fileprivate var code: tfx_particle {
    switch self {
    case .dot: .dot
    case .square: .square
    case .star: .star
    }
  }
}
