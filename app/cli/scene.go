package cli

var _ = register(groupScenes,
	newNewCommand, newNodesCommand, newSetCommand, newAddCommand, newDuplicateCommand, newRemoveCommand, newDevicesCommand)
