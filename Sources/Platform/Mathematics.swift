import Glibc

// The C library's mathematics, so that no other target has to import the operating system.

@inlinable package func sin(_ angle: Double) -> Double { Glibc.sin(angle) }
@inlinable package func cos(_ angle: Double) -> Double { Glibc.cos(angle) }
@inlinable package func tan(_ angle: Double) -> Double { Glibc.tan(angle) }
@inlinable package func asin(_ value: Double) -> Double { Glibc.asin(value) }
@inlinable package func acos(_ value: Double) -> Double { Glibc.acos(value) }
@inlinable package func atan(_ value: Double) -> Double { Glibc.atan(value) }
@inlinable package func atan2(_ y: Double, _ x: Double) -> Double { Glibc.atan2(y, x) }
@inlinable package func hypot(_ x: Double, _ y: Double) -> Double { Glibc.hypot(x, y) }
@inlinable package func pow(_ base: Double, _ power: Double) -> Double { Glibc.pow(base, power) }
@inlinable package func exp(_ power: Double) -> Double { Glibc.exp(power) }
@inlinable package func exp2(_ power: Double) -> Double { Glibc.exp2(power) }
@inlinable package func log(_ value: Double) -> Double { Glibc.log(value) }
