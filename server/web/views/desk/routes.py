"""Where the pages for staff and builders are."""

from server.web.views.desk import applications, help_editor, plot_editor, triggers
from world.core.app import App


def register(app: App) -> None:
    app.route("build/", triggers.choose_room, "build")
    app.route("build/<int:key>/", triggers.edit, "triggers")
    app.route("build/<int:key>/check/", triggers.check, "check_trigger")
    app.route("build/plots/", plot_editor.listing, "build_plots")
    app.route("build/plots/new/", plot_editor.edit, "new_plot")
    app.route("build/plots/<int:key>/", plot_editor.edit, "edit_plot")
    app.route("staff/approval/", applications.queue, "approval")
    app.route("staff/approval/<int:key>/", applications.answer, "application")
    app.route("staff/help/", help_editor.listing, "help_pages")
    app.route("staff/help/edit/", help_editor.edit, "edit_help")
    app.route("staff/help/preview/", help_editor.preview, "preview_help")
