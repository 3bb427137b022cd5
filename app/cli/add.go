package cli

import (
	"github.com/spf13/cobra"

	"meshplan/app/placewords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/cause"
)

func newAddCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add SCENE [NAME]",
		Short: i18n.T("Add a node"),
		Long:  i18n.T("Unless you say otherwise, the node is a generic CLIENT, outdoors, with its antenna 2 m above the ground."),
		Example: "meshplan add town.meshplan Tower --at 59.94,30.32 --height 30 --role ROUTER\n" +
			"meshplan add valley.meshplan --at Ordino",
	}
	flags := newNodeFlags(s, cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 && !flags.given("name") {
			flags.values["name"] = args[1]
		}
		return s.addNodes(args[0], flags, func(scene *model.Scene) ([]*model.Node, error) {
			place, err := flags.resolvePlace(scene)
			name := scene.FreeName(i18n.T("Node"))
			if place.Set {
				name = placewords.NodeName(scene, place.Value)
			}
			return []*model.Node{model.NewNode(model.NewNumberer(scene).Next(flags.values["name"]), name)}, err
		})
	}
	return cmd
}

func newDuplicateCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "duplicate SCENE NODE...",
		Short:   i18n.T("Copy nodes"),
		Long:    i18n.T("Each copy gets a name and a number of its own. The flags change the copies."),
		Example: "meshplan duplicate town.meshplan Tower --name Mast --at 59.97,30.25",
	}
	flags := newNodeFlags(s, cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return s.addNodes(args[0], flags, func(scene *model.Scene) ([]*model.Node, error) {
			originals, err := flags.findNodes(scene, args[1:])
			return scene.Copies(originals), err
		})
	}
	return cmd
}

// addNodes adds new nodes to a scene file, with the flags applied to them.
func (s *session) addNodes(path string, flags *nodeFlags, newNodes func(*model.Scene) ([]*model.Node, error)) error {
	var added []*model.Node
	scene, err := s.edit(path, func(scene *model.Scene) (edited *model.Scene, err error) {
		if added, err = newNodes(scene); err != nil {
			return nil, err
		}
		if scene, err = scene.Add(added...); err != nil {
			return nil, err
		}
		edited, added, err = flags.applyToNodes(scene, model.IDs(added))
		return edited, err
	})
	if err != nil {
		return err
	}
	for _, n := range added {
		if !n.Position.Set {
			s.warn(i18n.T("the node %s has no position; give it one with set --position", n.Label()))
		}
		if _, err := scene.Find(n.Label()); err != nil {
			s.warn(cause.Text(err))
		}
	}
	s.warnOfCappedPower(scene, added)
	s.warnOfUnfitBandwidth(scene, added)
	return s.result(listNodes(scene, added), func() { s.printNodes(scene, added) })
}

func newRemoveCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "remove SCENE NODE...",
		Short: i18n.T("Remove nodes"),
		RunE: func(_ *cobra.Command, args []string) error {
			var removed []*model.Node
			scene, err := s.edit(args[0], func(scene *model.Scene) (*model.Scene, error) {
				named, err := findNodes(scene, args[1:]...)
				removed = scene.Pick(model.IDs(named)...)
				return scene.Remove(model.IDs(removed)...), err
			})
			if err != nil {
				return err
			}
			return s.result(listNodes(scene, removed), func() { s.print(i18n.T("Removed %d nodes.", len(removed))) })
		},
	}
}
