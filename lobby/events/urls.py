from django.urls import include, path

from .views import afterwards, attendee, host, joining, screen, setting_up

in_event = [
    path("", attendee.page, name="event"),
    path("my-table/", attendee.my_table, name="event_table"),
    path("consent/", attendee.consent, name="event_consent"),
    path("leave/", attendee.leave, name="leave_event"),
    path("seat/", joining.way_back, name="event_way_back"),
    path("start/", host.start, name="start_event"),
    path("steer/", host.steer, name="steer_event"),
    path("message/", host.message, name="event_message"),
    path("people/", host.people, name="event_people"),
    path("let-in/", host.answer_claim, name="answer_event_claim"),
    path("settings/", setting_up.change, name="event_settings"),
    path("manage/", setting_up.manage, name="manage_event"),
    path("book/", afterwards.book, name="event_book"),
    path("storybook.html", afterwards.download_book, name="download_event_book"),
    path("report/", afterwards.reports, name="event_report"),
    path("report.csv", afterwards.download_reports, name="download_event_report"),
]

urlpatterns = [
    path("new/", setting_up.create, name="new_event"),
    path("join/<slug:token>/", joining.invitation, name="join_event"),
    path("join/<slug:token>/seat/", joining.from_invitation),
    path("screen/<slug:token>/", screen.page, name="event_screen"),
    path("<slug:slug>/", include(in_event)),
]
