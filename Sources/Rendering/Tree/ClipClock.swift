import Motion
import Raster

/// What holds for all moments of a clip.
package struct ClipClock: Sendable {
  /// In seconds.
  package var length = 1.0
  package var rate = Fraction(30)
  package var seed: UInt64 = 0
  /// How loud the sound is in a frame. It is read only when a formula asks.
  package var level: @Sendable (_ frame: Int) throws -> Double = { _ in 0 }

  package init() {}

  /// For a shader that is no part of an effect. Its loop is fitted to the whole clip, so that it goes
  /// on from card to card and ends where it began. `moment` is on its layer's clock.
  func setting(for shader: Shader, at moment: Moment, clipTime: Double) -> ShaderSetting {
    let wanted = shader.label.duration
    var setting = ShaderSetting()
    setting.time = moment.time
    setting.frame = moment.frame
    setting.period = length / max((length / wanted).rounded(), 1)
    // A loop that ends on a frame has ended there, whatever the rounding.
    let cycles = clipTime / setting.period
    setting.phase = max(cycles - (cycles + 1e-9).rounded(.down), 0)
    setting.progress = min(moment.time / wanted, 1)
    setting.seed = seed
    return setting
  }
}
