// Which gaps a source reads through depends on how quick it has been. A test file that counts bytes
// imports this, so that every machine seems equally quick.
performance.now = () => 0;
