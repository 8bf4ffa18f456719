// The facade. It forwards only the type that vendor.cs also defines: any other is found by name.
[assembly: System.Runtime.CompilerServices.TypeForwardedTo(typeof(System.TimeSpan))]
