package mining

// Frequency is a count in one domain (Freq), and the total count outside it (OutsideFreq).
type Frequency struct{ Freq, OutsideFreq int64 }
